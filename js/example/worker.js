// All the work of ninefold is done here, so that the page never waits for it.

import { generate, hint, rate, solveMany } from "../dist/index.js";

export const jobs = {
  /** @param {string} level */
  generate(level) {
    const [{ puzzle }] = generate(1, { level, newspaper: true });
    return { puzzle, level };
  },

  /** @param {string} text */
  read(text) {
    // The first throws unless the text is a classic puzzle, and the last unless it is unique.
    hint(text, { techniques: "hidden-single" });
    const puzzle = solveMany([text], { columns: "puzzle" })[0].puzzle ?? "";
    return { puzzle, level: rate(puzzle).level };
  },

  /** The steps to the next digit. @param {{ puzzle: string, played: string }} position */
  hints: ({ puzzle, played }) => hint(puzzle, { played, toPlacement: true, nested: true }),

  /** @param {{ puzzle: string, played: string }} position */
  check: ({ puzzle, played }) => hint(puzzle, { played, techniques: "hidden-single" }),
};

self.onmessage = ({ data: { job, argument }, ports: [reply] }) => {
  try {
    reply.postMessage({ value: jobs[/** @type {keyof typeof jobs} */ (job)](argument) });
  } catch (error) {
    reply.postMessage({ error });
  }
};
