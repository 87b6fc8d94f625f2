// Makes a request of a function's arguments.

import { type Row, run } from "./engine.js";
import { isList, refuse, SPELLINGS, textOf } from "./text.js";
import type { RowOptions } from "./types.js";

/** The options that may have a value for each puzzle, and so become fields of its row. */
const PARTS = ["rules", "regions", "cages", "constraints", "box", "symbols"];
const VARIANT = [...PARTS, "size", "timeout"];
const BATCH = [...VARIANT, "columns", "progress"];
const PLAYER = ["played", "notes", "techniques", "nested", "rules", "lang"];

/** The options of each function. */
const OPTIONS = {
  solve: ["first", ...VARIANT],
  count: ["limit", ...VARIANT],
  rate: ["nested", ...VARIANT],
  hint: [...PLAYER, "reveal", "toPlacement"],
  explain: PLAYER,
  solveMany: ["first", ...BATCH],
  repair: ["solutions", ...BATCH],
  generate: [
    ...["seed", "level", "rating", "clues", "requires", "symmetry", "minimal", "techniques"],
    ...["newspaper", "size", "box", "rules", "regions", "symbols", "jigsaw", "killer", "with"],
    ...["timeout", "patience", "columns", "progress"],
  ],
};

/**
 * The rows of the function `name` for some `puzzles`, or null if it makes its own. The `settled`
 * options are the function's, and take the place of the caller's.
 */
export function call<T>(
  name: keyof typeof OPTIONS,
  puzzles: unknown[] | null,
  options: object,
  settled: Row = {},
): T[] {
  if (typeof options !== "object" || options === null || isList(options)) {
    refuse("options", options, "an object");
  }
  const unknown = Object.keys(options).find((key) => !OPTIONS[name].includes(key));
  if (unknown !== undefined) {
    throw new TypeError(`${name} has no option "${unknown}"; it has ${OPTIONS[name].join(", ")}`);
  }
  const { progress, total = puzzles?.length, ...given }: Row = { ...options, ...settled };
  if (progress != null && typeof progress !== "function")
    refuse("progress", progress, "a function");

  const count = puzzles?.length ?? 0;
  const texts = ["function", name, "rows", String(count)];
  const columns = new Map([["puzzle", (puzzles ?? []).map(textOf)]]);
  for (const [key, value] of Object.entries(given)) {
    if (value == null) continue;
    const isColumn = ["solveMany", "repair"].includes(name) && PARTS.includes(key) && isList(value);
    if (key in SPELLINGS && !isColumn) {
      const text = SPELLINGS[key as keyof typeof SPELLINGS](value, key);
      if (text !== undefined) texts.push(key, text);
    } else {
      columns.set(key === "solutions" ? "solution" : key, columnOf(key, value, count));
    }
  }
  return run({
    options: [...texts, "fields", [...columns.keys()].join(",")],
    fields: (start, end) => fieldsOf([...columns.values()], start, end),
    progress: (done) => (progress as RowOptions["progress"])?.(done, total as number),
  }) as T[];
}

/** One string stands for all the puzzles. */
function columnOf(name: string, value: unknown, count: number): string[] {
  if (typeof value === "string") return Array(count).fill(textOf(value));
  if (!isList(value)) refuse(name, value, "a string, or a list with one for each puzzle");
  const column = Array.from(value, textOf);
  if (column.length !== count) {
    throw new RangeError(`there are ${count} puzzles, but ${column.length} ${name}`);
  }
  return column;
}

function fieldsOf(columns: string[][], start: number, end: number): string[] {
  if (columns.length === 1) return (columns[0] as string[]).slice(start, end);
  const fields = [];
  for (let row = start; row < end; row++) {
    for (const column of columns) fields.push(column[row] as string);
  }
  return fields;
}
