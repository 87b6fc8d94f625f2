// Draws the board, with a hint or the mistakes on it.

import { indexOf } from "./game.js";

/** @typedef {import("../dist/index.js").Hint} Hint */
/** @typedef {import("../dist/index.js").Candidate} Candidate */

export const DIGITS = [1, 2, 3, 4, 5, 6, 7, 8, 9];

/** @param {string} id */
export const byId = (id) => /** @type {HTMLInputElement} */ (document.getElementById(id));

/** @template {keyof HTMLElementTagNameMap} Tag @param {Tag} tag @param {object} properties */
export const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

export const buttons = Array.from({ length: 81 }, () => element("button", { className: "cell" }));
byId("cells").append(...buttons);

/**
 * @param {import("./game.js").Cell[]} cells
 * @param {number} selected
 * @param {Partial<Hint>} shown As much of a hint as the player may see.
 */
export function draw(cells, selected, shown) {
  const roles = rolesOf(shown);
  cells.forEach(({ digit, isGiven, marks }, index) => {
    const [row, column] = [Math.floor(index / 9), index % 9];
    const box = 3 * Math.floor(row / 3) + Math.floor(column / 3);
    const name = `r${row + 1}c${column + 1}`;
    const places = [name, `row ${row + 1}`, `column ${column + 1}`, `box ${box + 1}`];
    const button = buttons[index];
    button.className = `cell ${roles.get(`${name}=${digit}`) ?? ""}`;
    button.classList.toggle("given", isGiven);
    button.classList.toggle(
      "area",
      places.some((it) => shown.houses?.includes(it)),
    );
    button.tabIndex = index === selected ? 0 : -1;
    button.ariaLabel = `${places[1]}, ${places[2]}: ${digit || ["empty", ...marks].join(" ")}`;

    const small = element("span", { className: "marks" });
    for (const mark of DIGITS) {
      const className = roles.get(`${name}=${mark}`) ?? "";
      const textContent = className || marks.has(mark) ? mark : "";
      small.append(element("span", { className, textContent }));
    }
    button.replaceChildren(digit ? String(digit) : small);
  });
  byId("links").replaceChildren(...(shown.links ?? []).map(lineOf));
}

/** The class of each candidate that has a part in a hint. @param {Partial<Hint>} shown */
function rolesOf({
  blockers = [],
  pattern = [],
  eliminations = [],
  mistakes = [],
  placements = [],
}) {
  const lists = {
    pattern: [...blockers, ...pattern],
    wrong: [...eliminations, ...mistakes],
    placed: placements,
  };
  const roles = new Map();
  for (const [role, list] of Object.entries(lists)) {
    for (const { cell, digit } of list) roles.set(`${cell}=${digit}`, role);
  }
  return roles;
}

/** @param {Hint["links"][number]} link */
function lineOf({ from, to, strong }) {
  const path = document.createElementNS("http://www.w3.org/2000/svg", "path");
  path.setAttribute("d", `M ${pointOf(from)} L ${pointOf(to)}`);
  path.classList.toggle("weak", !strong);
  return path;
}

/** The middle of a pencil mark, on a board that is 27 marks wide. @param {Candidate} candidate */
function pointOf({ cell, digit }) {
  const x = 3 * (indexOf(cell) % 9) + ((digit - 1) % 3);
  const y = 3 * Math.floor(indexOf(cell) / 9) + Math.floor((digit - 1) / 3);
  return `${x + 0.5} ${y + 0.5}`;
}
