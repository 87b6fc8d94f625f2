// Times the built package against the program: node scripts/bench.js PATH/TO/ninefold

import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { explain, generate, hint, solveMany } from "ninefold";

const [program = "ninefold"] = process.argv.slice(2);

/** @param {() => unknown} work */
function milliseconds(work) {
  const start = performance.now();
  work();
  return performance.now() - start;
}

/** @param {string} name @param {number[]} times */
function report(name, times) {
  times.sort((a, b) => a - b);
  const mean = times.reduce((sum, time) => sum + time) / times.length;
  const [median, high] = [0.5, 0.99].map((share) => times[Math.floor(share * times.length)]);
  const figures = [median, mean, high].map((time) => time.toFixed(2));
  console.log(
    `${name}: median ${figures[0]} ms, mean ${figures[1]}, 99th percentile ${figures[2]}`,
  );
}

/** @param {string} name */
function sample(name) {
  const file = new URL(`../../datasets/${name}.txt`, import.meta.url);
  return readFileSync(file, "utf8").trim().split("\n");
}

/** The time of a hint before each digit of a game. @param {string} puzzle */
function timeHints(puzzle) {
  const played = [...puzzle];
  const digits = explain(puzzle).steps.flatMap((step) => step.placements);
  return digits.map(({ cell, digit }) => {
    const time = milliseconds(() => hint(puzzle, { played: played.join("") }));
    played[9 * Number(cell[1]) + Number(cell[3]) - 10] = String(digit);
    return time;
  });
}

/** The best of three turns each. @param {string} name @param {number} copies */
function compareSolving(name, copies) {
  const text = `${sample(name).join("\n")}\n`.repeat(copies);
  const puzzles = text.trim().split("\n");
  const folder = mkdtempSync(join(tmpdir(), "ninefold-"));
  const file = join(folder, "puzzles.txt");
  writeFileSync(file, text);
  let [ours, native] = [Infinity, Infinity];
  for (let turn = 0; turn < 3; turn++) {
    const command = ["solve", file, "-j1", "--quiet", "-o", "/dev/null", "--summary", "-"];
    const summary = JSON.parse(execFileSync(program, command, { encoding: "utf8" }));
    native = Math.min(native, 1e6 / summary.puzzles_per_second);
    ours = Math.min(ours, (1e3 * milliseconds(() => solveMany(puzzles))) / puzzles.length);
  }
  rmSync(folder, { recursive: true });
  const times = `${ours.toFixed(2)} µs a puzzle, native ${native.toFixed(2)}`;
  console.log(`solveMany, ${name}: ${times}, ${(ours / native).toFixed(1)} times`);
}

const [first] = sample("hard");
console.log(`first call: ${milliseconds(() => hint(first)).toFixed(0)} ms`);
report("hint", sample("hard").slice(0, 30).flatMap(timeHints));
report(
  "generate hard",
  Array.from({ length: 200 }, (_, seed) =>
    milliseconds(() => generate(1, { level: "hard", seed })),
  ),
);
compareSolving("easy", 200);
compareSolving("minimal", 200);
compareSolving("hard", 200);
compareSolving("hardest", 100);
