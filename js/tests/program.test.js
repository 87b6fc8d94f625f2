// The package gives what the program gives.

import { deepEqual, equal } from "node:assert/strict";
import { test } from "node:test";
import { count, explain, generate, hint, rate, repair, solve, solveMany } from "ninefold";
import { program, sample } from "./support.js";

const RECIPES = [
  ["", {}],
  ["--level easy,hard --newspaper", { level: ["easy", "hard"], newspaper: true }],
  ["--level expert --symmetry mirror", { level: "expert", symmetry: "mirror" }],
  ["--rating 3.0-4.4 --clues 24-26", { rating: [3, 4.4], clues: [24, 26] }],
  ["--clues 22 --minimal", { clues: 22, minimal: true }],
  ["--requires x-wing --techniques classic", { requires: ["x-wing"], techniques: "classic" }],
  ["--size 6 --box 3x2 --level medium", { size: 6, box: "3x2", level: "medium" }],
  ["--size 12 --clues 70-", { size: 12, clues: [70, null] }],
  ["--size 4 --symbols A-D", { size: 4, symbols: "A-D" }],
  ["--rules diagonal,anti-king", { rules: ["diagonal", "anti-king"] }],
  ["--size 6 --jigsaw --killer", { size: 6, jigsaw: true, killer: true }],
  ["--killer --level easy --newspaper", { killer: true, level: "easy", newspaper: true }],
  ["--size 6 --with thermo,arrow,kropki,xv", { size: 6, with: "thermo,arrow,kropki,xv" }],
  ["--size 6 --with whisper,renban,sandwich", { size: 6, with: "whisper,renban,sandwich" }],
];

for (const [flags, options] of RECIPES) {
  test(`a seed gives the program's puzzles, which read back: ${flags}`, () => {
    const seed = 2n ** 63n + 7n;
    const made = generate(3, { ...options, seed });
    deepEqual(made, program(`generate -n 3 --seed ${seed} ${flags}`.trim()));
    for (const { puzzle, solution, clues, rating, level, hardest, ...parts } of made) {
      equal(solve(puzzle, parts), solution);
      equal(solve({ puzzle, ...parts }), solution);
      equal(count(puzzle, parts), 1);
      if (level) equal(rate(puzzle, parts).level, level);
    }
  });
}

const flawed = sample("flawed.txt").filter((line) => !line.startsWith("#"));
const hard = sample("hard.txt").slice(0, 20);

test("solveMany, over many pages of rows", () => {
  const some = [...sample("minimal.txt"), ...flawed, ...sample("hardest.txt")];
  const puzzles = Array(10).fill(some).flat();
  deepEqual(solveMany(puzzles), program("solve", ["puzzle", ...puzzles], ["line", "puzzle"]));
});

test("solveMany, with rules for each puzzle", () => {
  const rows = sample("variants.csv").slice(1);
  const column = (at) => rows.map((row) => row.split(",")[at]);
  const options = { regions: column(3), cages: column(4), columns: ["solution"] };
  const expected = column(1).map((solution) => ({ solution }));
  deepEqual(solveMany(column(0), options), expected);
});

test("repair", () => {
  const puzzles = [...flawed, ...hard.map((puzzle) => puzzle.replace(/\d/, "."))];
  deepEqual(repair(puzzles), program("repair", puzzles, ["line"]));
});

test("count", () => {
  const puzzles = hard.map((puzzle) => puzzle.replace(/\d/, "."));
  const expected = program("count", puzzles).map((row) => row.solutions);
  deepEqual(
    puzzles.map((puzzle) => count(puzzle)),
    expected,
  );
});

test("rate", () => {
  const columns = "rating,pearl,diamond,level,hardest,techniques";
  for (const [at, row] of program(`rate --nested --columns ${columns}`, hard).entries()) {
    const rating = rate(hard[at], { nested: true });
    const counts = Object.entries(rating.techniques).map((entry) => entry.join(":"));
    deepEqual({ ...rating, techniques: counts.join(";") }, row);
  }
});

test("hint and explain", () => {
  const dropped = ["line", "puzzle", "note"];
  for (const [flags, options] of [
    ["--lang zh", { lang: "zh" }],
    ["--techniques classic", { techniques: "classic" }],
  ]) {
    const explanations = hard.map((puzzle) => explain(puzzle, options));
    deepEqual(explanations, program(`explain ${flags}`, hard, dropped));
  }
  const stuck = hard.map((puzzle) => explain(puzzle, { techniques: "classic" }).grid);
  for (const [flags, options] of [
    ["--to-placement", { toPlacement: true }],
    ["--reveal place", { reveal: "place" }],
  ]) {
    const hints = stuck.flatMap((puzzle) => hint(puzzle, options));
    deepEqual(hints, program(`hint ${flags}`, stuck, dropped));
  }
});
