// A hint in stages: where to look, the technique, and the step itself.

import { indexOf } from "./game.js";

/** @typedef {import("../dist/index.js").Hint} Hint */
/** @typedef {import("./game.js").Change} Change */

/**
 * What the page says and draws. The hint button then reads `next`, and makes the `move`.
 * @typedef {{ text: string, shown?: Partial<Hint>, next?: string, move?: Change[] }} Stage
 */

/** @param {Hint} hint @returns {Stage[]} */
export function stagesOf(hint) {
  if (hint.result !== "step") return [{ text: hint.text, shown: { mistakes: hint.mistakes } }];
  const cells = new Set([...hint.pattern, ...hint.placements].map((it) => it.cell));
  const houses = hint.houses.length > 0 ? hint.houses : [...cells];
  const [technique] = hint.text.split(":");
  const place = `Look at ${new Intl.ListFormat("en").format(houses)}.`;
  const move = [...changes(hint.eliminations, "strike"), ...changes(hint.placements, "write")];
  return [
    { text: place, shown: { houses }, next: "More" },
    { text: `${place} Technique: ${technique}.`, shown: { houses }, next: "Show" },
    { text: [hint.text, ...hint.proof].join("\n"), shown: hint, next: "Apply", move },
  ];
}

/** @param {Hint["placements"]} candidates @param {Change["kind"]} kind */
function changes(candidates, kind) {
  return candidates.map(({ cell, digit }) => ({ cell: indexOf(cell), digit, kind }));
}
