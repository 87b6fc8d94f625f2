// What the functions take, and what they refuse.

import { deepEqual, equal, match, notEqual, ok, throws } from "node:assert/strict";
import { test } from "node:test";
import * as ninefold from "ninefold";
import { EASY, SOLUTION } from "./support.js";

const { count, explain, generate, hint, PuzzleError, rate, repair, solve, solveMany } = ninefold;
const EMPTY = ".".repeat(81);
const CLASH = `11${".".repeat(79)}`;

test("a puzzle is text, numbers or an object", () => {
  const numbers = Array.from(EASY, (cell) => Number(cell) || 0);
  const rows = Array.from({ length: 9 }, (_, row) => numbers.slice(9 * row, 9 * row + 9));
  const withNulls = rows.map((row) => row.map((cell) => cell || null));
  const lines = EASY.replace(/.{9}/g, "$&\r\n");
  const forms = [EASY, lines, numbers, rows, withNulls, Uint8Array.from(numbers), { puzzle: EASY }];
  for (const form of forms) equal(solve(form), SOLUTION);
  for (const row of solveMany(new Set(forms))) equal(row.solution, SOLUTION);
});

test("a bad row does not disturb its neighbours", () => {
  const rows = solveMany([`é\0${EASY}\0${EASY}`, EASY, null, "\ud800", CLASH, EASY]);
  const statuses = rows.map((row) => row.status).join(" ");
  equal(statuses, "malformed unique malformed malformed conflict unique");
  deepEqual(solveMany([]), []);
});

test("bad input throws its cause, and the module stays usable", () => {
  const cases = [
    [() => solve(CLASH), PuzzleError, /^conflict: two 1s in row 1 \(r1c1, r1c2\)$/],
    [() => solve(EASY.slice(1)), PuzzleError, /^malformed: 80 cells/],
    [() => solve(), PuzzleError, /^malformed/],
    [() => solve([EASY, SOLUTION]), PuzzleError, /^malformed/],
    [() => solve([Infinity, ...Array(80).fill(0)]), PuzzleError, /^malformed/],
    [() => solve(EASY, { cages: "99=r1c1" }), PuzzleError, /cage/],
    [() => solve(EASY, { rules: "sideways" }), RangeError, /sideways/],
    [() => solve(EASY, { frist: true }), TypeError, /no option "frist"/],
    [() => solve(EASY, { first: "no" }), TypeError, /first is "no": expected true or false/],
    [() => solve(EASY, { timeout: 0 }), RangeError, /timeout is 0/],
    [() => solve(EASY, 3), TypeError, /options is 3/],
    [() => solveMany(EASY), TypeError, /expected a list/],
    [() => solveMany([EASY], { cages: [] }), RangeError, /1 puzzles, but 0 cages/],
    [() => solveMany([EASY], { columns: "colour" }), RangeError, /no column "colour"/],
    [() => count("1"), PuzzleError, /^malformed/],
    [() => count(EMPTY), PuzzleError, /^multiple: more than 1,000,000/],
    [() => count(EMPTY, { limit: -1 }), RangeError, /limit is -1/],
    [() => count(EMPTY, { limit: 0, timeout: 0.01 }), PuzzleError, /^undecided/],
    [() => rate(EMPTY), PuzzleError, /^multiple/],
    [() => hint(CLASH), PuzzleError, /^conflict/],
    [() => hint("12343412........"), PuzzleError, /^malformed.*4x4/],
    [() => hint(EASY, { played: "1" }), PuzzleError, /^malformed: played/],
    [() => explain(EASY, { notes: "1" }), PuzzleError, /^malformed: notes/],
    [() => explain(EASY, { techniques: "luck" }), RangeError, /luck/],
    [() => repair("1"), PuzzleError, /^malformed/],
    [() => generate(1.5), TypeError, /count is 1.5/],
    [() => generate(1, { seed: 2 ** 60 }), TypeError, /bigint/],
    [() => generate(1, { level: "tricky" }), RangeError, /tricky/],
    [() => generate(1, { clues: 16 }), RangeError, /17/],
    [() => generate(1, { size: 99 }), RangeError, /25/],
  ];
  for (const [call, type, message] of cases) {
    throws(call, (error) => error instanceof type && message.test(error.message), String(call));
    equal(solve(EASY), SOLUTION);
  }
});

test("progress may call the module, or end the work by throwing", () => {
  const seen = [];
  const progress = (done, total) => seen.push([done, total, solve(EASY)]);
  deepEqual(generate(2, { seed: 1, progress }), generate(2, { seed: 1 }));
  deepEqual(seen.at(-1), [2, 2, SOLUTION]);
  const stop = () => {
    throw new Error("enough");
  };
  throws(() => generate(1e9, { progress: stop }), /enough/);
  equal(generate(2).length, 2);
});

test("a limit is a count only if the caller gave it", () => {
  equal(count(EMPTY, { limit: 1000 }), 1000);
  equal(count(CLASH), 0);
  // The published number of 4x4 grids.
  for (const limit of [undefined, null, 0, Infinity]) equal(count(".".repeat(16), { limit }), 288);
});

test("several solutions, or too little time, give a warning", (t) => {
  const { mock } = t.mock.method(console, "warn", () => {});
  match(solve(EMPTY, { first: true }), /^\d{81}$/);
  equal(mock.callCount(), 0);
  solve(EMPTY);
  match(mock.calls[0].arguments[0], /not unique/);
  deepEqual(generate(1, { clues: 17, timeout: 0.01, seed: 1 }), []);
  match(mock.calls[1].arguments[0], /found 0 of 1/);
});

test("without a seed, each call makes other puzzles", () => {
  notEqual(generate()[0].puzzle, generate()[0].puzzle);
});

test("a hint names a player's mistakes", () => {
  const played = hint(EASY, { played: "4".padEnd(81, ".") });
  deepEqual(played.mistakes, [{ kind: "wrong-digit", cell: "r1c1", digit: 4 }]);
  const noted = hint(EASY, { notes: "...4....9".padEnd(729, ".") });
  deepEqual(noted.mistakes, [{ kind: "struck-out", cell: "r1c1", digit: 7 }]);
  equal(hint(EASY, { played: SOLUTION }).result, "solved");
});

test("repair takes one puzzle, and a solution to keep", () => {
  const { puzzle, status } = repair(EMPTY, { solutions: SOLUTION });
  equal(status, "multiple");
  equal(solve(puzzle), SOLUTION);
  ok(puzzle.includes("."));
  deepEqual(repair(EASY, { columns: ["added"] }), { added: null });
});
