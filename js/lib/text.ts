// The caller's puzzles and options as the text that the module reads.

/** Checks the value of an option, and spells it. Undefined leaves the option out. */
type Spell = (value: unknown, name: string) => string | undefined;

/** A puzzle as text, which is empty for a null. Numbers and objects become JSON. */
export function textOf(puzzle: unknown): string {
  if (typeof puzzle === "string") {
    // NUL stands between the texts of a call.
    return puzzle.includes("\0") ? puzzle.replaceAll("\0", "\ufffd") : puzzle;
  }
  if (Array.isArray(puzzle) && puzzle.length > 1 && puzzle.every(isWholeBoard)) {
    // Two boards would pass for a puzzle and its solution. As many open ones never do.
    return puzzle.map(() => "1".padEnd(81, ".")).join(" ");
  }
  return puzzle == null ? "" : (JSON.stringify(puzzle, plain) ?? "");
}

function isWholeBoard(item: unknown): boolean {
  const cells = Array.isArray(item) ? item.flat() : item;
  return ((cells as ArrayLike<unknown> | null)?.length ?? 0) >= 81;
}

/** JSON would make an object of a typed array, and a blank of an infinite number. */
function plain(_key: string, value: unknown): unknown {
  if (typeof value === "number" && !Number.isFinite(value)) return String(value);
  if (typeof value === "bigint") return Number(value);
  return isList(value) ? Array.from(value, (item) => item ?? 0) : value;
}

export function isList(value: unknown): value is Iterable<unknown> {
  return typeof value === "object" && value !== null && Symbol.iterator in value;
}

export function refuse(name: string, value: unknown, expected: string, As = TypeError): never {
  const shown = typeof value === "string" || isList(value) ? textOf([value]).slice(1, -1) : value;
  throw new As(`${name} is ${String(shown).slice(0, 100)}: expected ${expected}`);
}

const flag: Spell = (value, name) => {
  if (typeof value !== "boolean") refuse(name, value, "true or false");
  return value ? "" : undefined;
};

const text: Spell = (value, name) =>
  typeof value === "string" ? textOf(value) : refuse(name, value, "a string");

const names: Spell = (value, name) =>
  isList(value) ? Array.from(value, (item) => text(item, name)).join(",") : text(value, name);

const number: Spell = (value, name) =>
  typeof value === "number" ? String(value) : refuse(name, value, "a number");

const whole: Spell = (value, name) => {
  if (typeof value !== "bigint" && !Number.isSafeInteger(value)) {
    refuse(name, value, "a whole number, or a bigint from 2 ** 53 on");
  }
  const fits = BigInt.asUintN(64, BigInt(value as number)) === BigInt(value as number);
  return fits ? String(value) : refuse(name, value, "0 to 2 ** 64 - 1", RangeError);
};

/** The module takes microseconds. */
const seconds: Spell = (value, name) => {
  const micros = Math.ceil(1e6 * Number(number(value, name)));
  if (!(micros > 0)) refuse(name, value, "a number of seconds above 0", RangeError);
  return String(Math.min(micros, Number.MAX_SAFE_INTEGER));
};

const range =
  (end: Spell): Spell =>
  (value, name) => {
    const ends = Array.isArray(value) ? value : [value, value];
    if (ends.length !== 2) refuse(name, value, "a number, or a pair [lowest, highest]");
    return ends.map((it) => (it == null ? "" : end(it, name))).join(",");
  };

export const SPELLINGS = {
  box: text,
  clues: range(whole),
  columns: names,
  count: whole,
  first: flag,
  jigsaw: flag,
  killer: flag,
  lang: text,
  level: names,
  limit: whole,
  minimal: flag,
  nested: flag,
  newspaper: flag,
  notes: textOf,
  patience: seconds,
  played: textOf,
  rating: range(number),
  regions: text,
  requires: names,
  reveal: text,
  rules: names,
  seed: whole,
  size: whole,
  symbols: text,
  symmetry: text,
  techniques: names,
  timeout: seconds,
  toPlacement: flag,
  with: names,
} satisfies Record<string, Spell>;
