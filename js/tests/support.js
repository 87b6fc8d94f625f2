// scripts/test_js.sh runs these tests on the installed package, and sets the environment.

import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";

export const { CHECKOUT, NINEFOLD } = process.env;

export const EASY =
  ".61.3..2..5...81.7.....7.34..9..6.78..32.95..57.3..9..19.7.....8.24...6..4..1.25.";
export const SOLUTION =
  "761934825354628197928157634219546378483279516576381942195762483832495761647813259";

export function sample(name) {
  return readFileSync(`${CHECKOUT}/datasets/${name}`, "utf8").trim().split("\n");
}

/** The rows that the program writes, less the columns that are `dropped`. */
export function program(command, lines = [], dropped = []) {
  const { stdout, stderr } = spawnSync(NINEFOLD, [...command.split(" "), "-f", "jsonl"], {
    input: lines.join("\n"),
    encoding: "utf8",
    maxBuffer: 1 << 28,
  });
  if (!stdout) throw new Error(`${command}: ${stderr}`);
  const rows = stdout.trim().split("\n").map(JSON.parse);
  for (const row of rows) for (const name of dropped) delete row[name];
  return rows;
}
