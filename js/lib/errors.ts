import type { Status } from "./types.js";

/** A puzzle is not fit for what was asked of it. */
export class PuzzleError extends Error {
  override name = "PuzzleError";
  readonly status: Status;
  /** The cause, such as `two 1s in column 5 (r4c5, r6c5)`. */
  readonly note: string;

  constructor(status: Status, note: string) {
    super(`${status}: ${note}`);
    this.status = status;
    this.note = note;
  }
}
