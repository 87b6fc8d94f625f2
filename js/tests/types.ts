// A user's compiler must take this, with the types of the installed package.

import { generate, type Hint, hint, PuzzleError, repair, solve, solveMany } from "ninefold";

const [made] = generate(1, { level: ["hard"], clues: [24, null], seed: 1n });
export const solution: string = solve(made, { rules: ["diagonal"] });
export const one: Hint = hint(made.puzzle);
export const several: Hint[] = hint(made.puzzle, { toPlacement: true });
export const mended: string = repair(made.puzzle).puzzle;
export const note = (error: unknown) => error instanceof PuzzleError && error.note;

// @ts-expect-error A row may have no solution.
export const solved: string = solveMany([made.puzzle])[0].solution;
// @ts-expect-error There is no such option.
solve(made.puzzle, { frist: true });
