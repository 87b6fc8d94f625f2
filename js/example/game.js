// A game is a puzzle and a list of moves, so undoing drops the last, and saving is one line.

/** @typedef {{ cell: number, digit: number, kind: "write" | "mark" | "strike" }} Change */
/** @typedef {{ puzzle: string, level: string, moves: Change[][] }} Game */
/** @typedef {{ digit: number, isGiven: boolean, marks: Set<number> }} Cell */

const KEY = "ninefold-game";

/** The board after all the moves. A blank is 0. @param {Game} game @returns {Cell[]} */
export function cellsOf({ puzzle, moves }) {
  const givens = Array.from(puzzle, (given) => Number(given) || 0);
  const cells = givens.map((digit) => ({ digit, isGiven: digit > 0, marks: new Set() }));
  for (const { cell, digit, kind } of moves.flat()) {
    if (kind === "write") cells[cell].digit = digit;
    else if (kind === "mark") cells[cell].marks.add(digit);
    else cells[cell].marks.delete(digit);
  }
  return cells;
}

/** The game as ninefold takes it. @param {Game} game */
export function positionOf(game) {
  const digits = cellsOf(game).map((cell) => cell.digit);
  return { puzzle: game.puzzle, played: digits.join("") };
}

/** The index of a cell such as `r4c2`. @param {string} name */
export function indexOf(name) {
  return 9 * (Number(name[1]) - 1) + Number(name[3]) - 1;
}

/** @param {Game} game */
export function save(game) {
  localStorage.setItem(KEY, JSON.stringify(game));
}

/** The saved game, unless there is none or it is damaged. @returns {Game | undefined} */
export function load() {
  try {
    const game = JSON.parse(localStorage.getItem(KEY) ?? "");
    return cellsOf(game).length === 81 ? game : undefined;
  } catch {
    return undefined;
  }
}
