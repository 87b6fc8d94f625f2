// The options and results of the functions. An option that is null or undefined is not given.

type Optional<T> = { [Name in keyof T]?: T[Name] | null | undefined };

/** Some names, or one string with commas between them. */
export type Names<Name extends string = string> = Name | (string & {}) | Iterable<Name>;

/** One value, or the lowest and the highest. A null leaves an end open. */
export type Range = number | readonly [number | null, number | null];

/** One string for all the puzzles, or a list with one for each. */
export type Each = string | Iterable<string | null | undefined>;

type Cells = Iterable<number | null>;

/**
 * Text in any form that the command line reads, numbers that are flat or in rows, or an object such
 * as `generate` gives.
 */
export type Puzzle = string | Cells | Iterable<Cells> | { puzzle: string | null };

export type Level = "easy" | "medium" | "hard" | "expert" | "extreme";

export type Status =
  "unique" | "solved" | "multiple" | "unsolvable" | "conflict" | "malformed" | "undecided";

/** Other sizes and rules. The puzzle decides its size unless an option says it. */
export type VariantOptions<Part = string> = Optional<{
  /** The cells on a side, from 4 to 25. */
  size: number;
  /** The rows and columns of a box, such as `3x2`. */
  box: Part;
  /**
   * Any of `diagonal`, `windoku`, `disjoint`, `anti-knight` and `anti-king`, with commas between
   * them. `classic` sets aside all that a puzzle says of its rules.
   */
  rules: Part | Names;
  /** A symbol for each cell. They replace the boxes. */
  regions: Part;
  /** Such as `15=r1c1+r1c2;9=r1c3+r2c3`. */
  cages: Part;
  /** A constraint string, such as `.Thermo~R1C1~R1C2.WhiteDot~R5C5~R5C6`. */
  constraints: Part;
  /** The digits in order: a range such as `0-F`, each symbol, or `numbers`. */
  symbols: Part;
  /** The seconds after which a puzzle is `undecided`. */
  timeout: number;
}>;

/** The options of the functions that return a row for each of many puzzles. */
export type RowOptions = Optional<{
  /** Which keys each row has, in this order. */
  columns: Names;
  /** Is called as the work goes on, with the rows so far and their total. Throwing ends the work. */
  progress: (done: number, total: number) => void;
}>;

type First = Optional<{
  /** Stop at the first solution, rather than look for a second. */
  first: boolean;
}>;

type Nested = Optional<{
  /** Go on into nested chains, which finish any unique puzzle. That can take seconds. */
  nested: boolean;
}>;

export type SolveOptions = VariantOptions & First;
export type SolveManyOptions = VariantOptions<Each> & RowOptions & First;
export type RateOptions = VariantOptions & Nested;

export type CountOptions = VariantOptions &
  Optional<{
    /** Where to stop counting. Null, 0 or Infinity lifts it. */
    limit: number | bigint;
  }>;

export type RepairOptions = VariantOptions<Each> &
  RowOptions &
  Optional<{
    /** A solution for each puzzle, which it comes back with if that fits. */
    solutions: string | Iterable<Puzzle | null | undefined>;
  }>;

export type ExplainOptions = Nested &
  Optional<{
    /** The player's digits. What is wrong with them is in `mistakes`. */
    played: Puzzle;
    /** Their pencil marks, as 729 characters. A cell with none may hold anything. */
    notes: string;
    /** The names of the techniques to use, or `classic`, or `all`. */
    techniques: Names;
    /** Sets aside all that the puzzle's text says of other rules. */
    rules: "classic";
    /** The language of `text` and `proof`. */
    lang: "en" | "zh";
  }>;

export type HintOptions = ExplainOptions &
  Optional<{
    /** How much to give away: the `technique`, also the `place`, or `all`. */
    reveal: "technique" | "place" | "all";
    /** Return a list: the steps that the next digit needs, and that digit. */
    toPlacement: boolean;
  }>;

export type GenerateOptions = Pick<VariantOptions, "size" | "box" | "regions" | "symbols"> &
  RowOptions &
  Optional<{
    /** The same seed makes the same puzzles as on the command line. The default is a new one. */
    seed: number | bigint;
    /** Several levels come in their order, with no solution twice. */
    level: Names<Level>;
    rating: Range;
    /** By default, clues are removed until none can go. */
    clues: Range;
    /** Techniques that the solve must use. */
    requires: Names;
    symmetry: "none" | "rotate180" | "rotate90" | "mirror" | "flip" | "diagonal";
    /** Every clue must be needed, or with a symmetry every group of clues. */
    minimal: boolean;
    /** `explain` must finish with only these. */
    techniques: Names;
    /** Give `level` half-turn symmetry and a fitting number of clues. */
    newspaper: boolean;
    rules: Names<"diagonal" | "windoku" | "disjoint" | "anti-knight" | "anti-king">;
    /** Draw connected regions for each puzzle. */
    jigsaw: boolean;
    /** Draw cages for each puzzle. */
    killer: boolean;
    /** Draw constraints of these kinds. */
    with: Names<
      "thermo" | "arrow" | "kropki" | "xv" | "whisper" | "renban" | "even-odd" | "sandwich"
    >;
    /** Stop after so many seconds in all. */
    timeout: number;
    /** Stop after so many seconds without a new puzzle: 60, unless there is a timeout. */
    patience: number;
  }>;

/** What says a puzzle's rules, beside its givens. A row has those that some puzzle needs. */
export interface Parts {
  rules?: string | null;
  regions?: string | null;
  cages?: string | null;
  constraints?: string | null;
  box?: string | null;
  symbols?: string | null;
}

/** A row of `solveMany`. Its optional keys are there if `columns` names them. */
export interface Solved extends Parts {
  solution: string | null;
  status: Status;
  clues: number | null;
  propagated: number | null;
  guesses: number | null;
  depth: number | null;
  /** Why the puzzle has no unique solution. */
  note: string | null;
  puzzle?: string | null;
  backtracks?: number | null;
}

/** A row of `generate`. Only a classic puzzle has a rating, and another has a level on request. */
export interface Generated extends Parts {
  puzzle: string;
  solution: string;
  clues: number;
  rating?: number | null;
  level?: Level;
  hardest?: string | null;
  pearl?: number | null;
  diamond?: number | null;
  techniques?: string | null;
  attempt?: number;
}

/** A row of `repair`. */
export interface Repaired extends Parts {
  puzzle: string | null;
  solution: string | null;
  /** That of the input. */
  status: Status;
  /** Givens, such as `r1c2=5;r3c4=7`. */
  added: string | null;
  removed: string | null;
  note: string | null;
  clues?: number | null;
}

/** Without `nested`, a value is null if it lies past a nested chain. */
export interface Rating {
  /** The value of the hardest step, on the scale of Sudoku Explainer. */
  rating: number | null;
  /** That of the hardest up to the first placement. */
  pearl: number | null;
  /** That of the first step. */
  diamond: number | null;
  level: Level;
  hardest: string | null;
  /** How many steps of each technique the solve takes. */
  techniques: Record<string, number>;
}

export interface Candidate {
  /** Such as `r4c2`. */
  cell: string;
  digit: number;
}

export interface Mistake extends Candidate {
  kind: "wrong-digit" | "struck-out";
}

export interface Step {
  technique: string | null;
  value: number | null;
  /** Where to look, such as `row 3` or `box 1`. */
  houses: string[];
  placements: Candidate[];
  eliminations: Candidate[];
  pattern: Candidate[];
  /** The digits that make a hidden single. */
  blockers: Candidate[];
  /** A strong link makes `to` true, and a weak one false. */
  links: { from: Candidate; to: Candidate; strong: boolean }[];
  /** The step in words, or why there is none. */
  text: string;
  proof: string[];
}

export interface Hint extends Step {
  result: "step" | "solved" | "stuck" | "mistake";
  status: Status;
  mistakes: Mistake[];
}

export interface Explanation {
  solved: boolean;
  result: "solved" | "stuck" | "mistake";
  status: Status;
  mistakes: Mistake[];
  /** The digits after the steps. */
  grid: string;
  text: string;
  steps: Step[];
}
