// The controls. Each changes the state, and then the whole page is drawn again.

import { ask } from "./ask.js";
import { buttons, byId, DIGITS, draw, element } from "./board.js";
import { cellsOf, load, positionOf, save } from "./game.js";
import { stagesOf } from "./stages.js";

/** @typedef {import("./game.js").Game} Game */
/** @typedef {import("./stages.js").Stage} Stage */

const saved = load();
let game = saved ?? { puzzle: ".".repeat(81), level: "", moves: [] };
let selected = 0;
/** The first is on show, and the hint button leads to the others. @type {Stage[]} */
let stages = [];

function show(next = stages) {
  stages = next;
  draw(cellsOf(game), selected, stages[0]?.shown ?? {});
  byId("rated").textContent = game.level;
  byId("message").textContent = stages[0]?.text ?? "";
  byId("hint").textContent = stages[0]?.next ?? "Hint";
}

/** @param {Game} next @param {Stage[]} [laterStages] */
function setGame(next, laterStages = []) {
  game = next;
  show(laterStages);
  if (!positionOf(game).played.includes("0")) check();
  save(game);
}

/** @param {import("./game.js").Change[]} move @param {Stage[]} [laterStages] */
function play(move, laterStages) {
  if (move.length > 0) setGame({ ...game, moves: [...game.moves, move] }, laterStages);
}

/** @param {Error} error */
function showError(error) {
  show([{ text: error.message }]);
}

/** @param {Promise<{ puzzle: string, level: string }>} coming */
function start(coming) {
  show([{ text: "Getting the puzzle ready…" }]);
  coming.then((puzzle) => setGame({ ...puzzle, moves: [] }), showError);
}

/** Shows an answer, unless the game has moved on meanwhile. @param {Promise<Stage[]>} coming */
function showAnswer(coming) {
  const asked = game;
  coming.then((answer) => game === asked && show(answer), showError);
}

function check() {
  const answer = ask("check", positionOf(game)).then((hint) =>
    ["mistake", "solved"].includes(hint.result) ? stagesOf(hint) : [{ text: "No digit is wrong." }],
  );
  showAnswer(answer);
}

function hint() {
  const [stage, ...later] = stages;
  if (stage?.move) play(stage.move, later);
  else if (stage?.next) show(later);
  else showAnswer(ask("hints", positionOf(game)).then((hints) => hints.flatMap(stagesOf)));
}

/** @param {number} digit */
function enter(digit) {
  const { digit: old, isGiven, marks } = cellsOf(game)[selected];
  if (isGiven) return;
  if (byId("pencil").ariaPressed === "false") {
    play([{ cell: selected, digit: digit === old ? 0 : digit, kind: "write" }]);
  } else if (!old) {
    play([{ cell: selected, digit, kind: marks.has(digit) ? "strike" : "mark" }]);
  }
}

function erase() {
  const { digit, isGiven, marks } = cellsOf(game)[selected];
  if (isGiven) return;
  if (digit) play([{ cell: selected, digit: 0, kind: "write" }]);
  else play([...marks].map((mark) => ({ cell: selected, digit: mark, kind: "strike" })));
}

function undo() {
  setGame({ ...game, moves: game.moves.slice(0, -1) });
}

function pencil() {
  byId("pencil").ariaPressed = String(byId("pencil").ariaPressed === "false");
}

/** @param {number} cell */
function select(cell) {
  selected = cell;
  show();
  buttons[cell].focus();
}

/** @param {number} rows @param {number} columns */
function moveBy(rows, columns) {
  select(9 * ((Math.floor(selected / 9) + rows + 9) % 9) + ((selected + columns + 9) % 9));
}

/** @type {Record<string, () => void>} */
const keys = {
  arrowup: () => moveBy(-1, 0),
  arrowdown: () => moveBy(1, 0),
  arrowleft: () => moveBy(0, -1),
  arrowright: () => moveBy(0, 1),
  backspace: erase,
  delete: erase,
  p: pencil,
  u: undo,
  "ctrl+z": undo,
  c: check,
  h: hint,
};

for (const digit of DIGITS) {
  keys[digit] = () => enter(digit);
  byId("digits").append(element("button", { textContent: digit, onclick: keys[digit] }));
}
for (const [cell, button] of buttons.entries()) button.onclick = () => select(cell);
for (const [id, action] of Object.entries({ pencil, erase, undo, check, hint })) {
  byId(id).onclick = action;
}
byId("new").onclick = () => start(ask("generate", byId("level").value));
byId("load").onclick = () => start(ask("read", byId("pasted").value));

document.onkeydown = (event) => {
  if (event.altKey || document.activeElement?.matches("textarea, select")) return;
  const action = keys[(event.ctrlKey || event.metaKey ? "ctrl+" : "") + event.key.toLowerCase()];
  if (!action) return;
  event.preventDefault();
  action();
};

if (saved) setGame(saved);
else byId("new").click();
