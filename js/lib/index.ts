import { call } from "./call.js";
import { PuzzleError } from "./errors.js";
import { isList, refuse, SPELLINGS } from "./text.js";
import type * as T from "./types.js";

export type * from "./types.js";
export { PuzzleError };

const DEFAULT_LIMIT = 1_000_000;

/** A row, with what says why its puzzle failed. */
type Noted<Row> = Row & { status: T.Status; note: string };

/** The one row of a function of one puzzle. */
function only<Row>(rows: Noted<Row>[]): Noted<Row> {
  return rows[0] as Noted<Row>;
}

/**
 * Returns the solution, as 81 digits for a 9x9 puzzle. Of several it returns one, and warns unless
 * `first` is set.
 *
 * @throws {PuzzleError} The puzzle is malformed, conflicting or unsolvable.
 */
export function solve(puzzle: T.Puzzle, options: T.SolveOptions = {}): string {
  const rows = call<Noted<T.Solved>>("solve", [puzzle], options, {
    columns: "solution,status,note",
  });
  const { solution, status, note } = only(rows);
  if (solution === null) throw new PuzzleError(status, note);
  if (note) console.warn(`ninefold: the puzzle is not unique: ${note}`);
  return solution;
}

/** Solves many puzzles, and proves each solution unique. A bad one gets a status and a note. */
export function solveMany(
  puzzles: Iterable<T.Puzzle | null | undefined>,
  options: T.SolveManyOptions = {},
): T.Solved[] {
  if (!isList(puzzles)) refuse("puzzles", puzzles, "a list of puzzles");
  return call("solveMany", Array.from(puzzles), options);
}

/**
 * Returns the number of solutions, or the `limit` that was given if there are more.
 *
 * @throws {PuzzleError} The puzzle is malformed, or undecided within the `timeout`, or has more than
 * a million solutions and no `limit` was given.
 */
export function count(puzzle: T.Puzzle, options: T.CountOptions = {}): number {
  const given = options?.limit;
  const limit = given === undefined ? DEFAULT_LIMIT + 1 : given === Infinity ? 0 : given;
  const rows = call<Noted<{ solutions: number; complete: boolean }>>("count", [puzzle], options, {
    limit,
  });
  const { solutions, complete, note } = only(rows);
  if (!complete && !note.startsWith("stopped")) {
    throw new PuzzleError(note.startsWith("undecided") ? "undecided" : "malformed", note);
  }
  if (given === undefined && solutions > DEFAULT_LIMIT) {
    const mend = "pass a limit to stop there, or limit: Infinity for all";
    throw new PuzzleError("multiple", `more than 1,000,000 solutions; ${mend}`);
  }
  return solutions;
}

/**
 * Rates how hard a puzzle is for a person. One that is not classic has only a `level`.
 *
 * @throws {PuzzleError} The puzzle does not have exactly one solution.
 */
export function rate(puzzle: T.Puzzle, options: T.RateOptions = {}): T.Rating {
  type Rated = Omit<T.Rating, "techniques"> & { techniques: string | null };
  const columns = "status,note,rating,pearl,diamond,level,hardest,techniques";
  const rows = call<Noted<Rated>>("rate", [puzzle], options, { columns });
  const { status, note, techniques, ...rating } = only(rows);
  if (!rating.level) throw new PuzzleError(status === "unique" ? "undecided" : status, note);
  const counts = Array.from((techniques ?? "").matchAll(/([^;]+):(\d+)/g));
  return { ...rating, techniques: Object.fromEntries(counts.map((it) => [it[1], Number(it[2])])) };
}

/**
 * Returns the simplest next step, or why there is none; `result` tells which. With `toPlacement`,
 * it returns a list.
 *
 * @throws {PuzzleError} The puzzle is not classic, or is malformed, conflicting or unsolvable, or
 * `played` or `notes` is malformed.
 */
export function hint(puzzle: T.Puzzle, options: T.HintOptions & { toPlacement: true }): T.Hint[];
export function hint(puzzle: T.Puzzle, options?: T.HintOptions & { toPlacement?: false }): T.Hint;
export function hint(puzzle: T.Puzzle, options?: T.HintOptions): T.Hint | T.Hint[];
export function hint(puzzle: T.Puzzle, options: T.HintOptions = {}): T.Hint | T.Hint[] {
  const hints = call<Noted<T.Hint>>("hint", [puzzle], options).map(playable);
  return options.toPlacement ? hints : (hints[0] as T.Hint);
}

/**
 * Solves step by step, as a person would. It never guesses: if the techniques run out, `result` is
 * `stuck`. It throws as `hint` does.
 */
export function explain(puzzle: T.Puzzle, options: T.ExplainOptions = {}): T.Explanation {
  return playable(only(call<Noted<T.Explanation>>("explain", [puzzle], options)));
}

function playable<Row extends { result: string }>({ note, ...row }: Noted<Row>) {
  const hasFailed = ["malformed", "unsolvable"].includes(row.result);
  if (hasFailed) throw new PuzzleError(row.status, note);
  return row;
}

/**
 * Makes `count` puzzles of each level, which have one solution and meet the options. If time runs
 * out, it warns and returns those that it has.
 *
 * @throws {RangeError} No puzzle can meet the options.
 */
export function generate(count = 1, options: T.GenerateOptions = {}): T.Generated[] {
  if (count === null) refuse("count", count, "a whole number");
  const seed = options?.seed ?? crypto.getRandomValues(new BigUint64Array(1))[0];
  const level = SPELLINGS.level(options?.level ?? "", "level") as string;
  const total = Number(count) * level.split(",").length;
  const made = call<T.Generated>("generate", null, options, { count, seed, level, total });
  if (made.length < total) {
    const found = `found ${made.length} of ${total} puzzles`;
    console.warn(`ninefold: time ran out: ${found}; see timeout and patience`);
  }
  return made;
}

/**
 * Makes each puzzle unique, by adding and removing few givens. One that no givens can mend gets a
 * note. One string or object gives one row.
 *
 * @throws {PuzzleError} There is one puzzle, and it is malformed or cannot be mended.
 */
export function repair(
  puzzle: string | { puzzle: string | null },
  options?: T.RepairOptions,
): T.Repaired & { puzzle: string; solution: string };
export function repair(
  puzzles: Iterable<T.Puzzle | null | undefined>,
  options?: T.RepairOptions,
): T.Repaired[];
export function repair(puzzles: unknown, options: T.RepairOptions = {}): T.Repaired | T.Repaired[] {
  if (isList(puzzles)) return call<T.Repaired>("repair", Array.from(puzzles), options);
  const row = only(call<Noted<T.Repaired>>("repair", [puzzles], options, { columns: null }));
  if (row.solution === null) throw new PuzzleError(row.status, row.note);
  // Its status is needed above, so the columns are chosen in a second call.
  return options.columns ? only(call<Noted<T.Repaired>>("repair", [puzzles], options)) : row;
}
