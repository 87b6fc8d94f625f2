// The `js` blocks of the manual. Those of a page run in order, as one module, and a line of the
// form `expression; // value` says what the expression gives.

import { ok } from "node:assert/strict";
import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename } from "node:path";
import { test } from "node:test";
import { CHECKOUT } from "./support.js";

const pages = readdirSync(`${CHECKOUT}/docs`).map((name) => `docs/${name}`);
const examples = ["README.md", ...pages.filter((page) => page.endsWith(".md"))]
  .map((page) => [page, blocksOf(page)])
  .filter(([, code]) => code);

function blocksOf(page) {
  const blocks = readFileSync(`${CHECKOUT}/${page}`, "utf8").matchAll(/```js\n(.*?)```/gs);
  return Array.from(blocks, ([, code]) => code).join("");
}

test("the manual has examples", () => ok(examples.length > 0));

for (const [page, code] of examples) {
  test(`the examples of ${page} give what they show`, async () => {
    const checked = code.replace(/^(.+); +\/\/ (.+)$/gm, "deepEqual($1, $2);");
    const module = new URL(`${basename(page)}.mjs`, import.meta.url);
    writeFileSync(module, `import { deepEqual } from "node:assert/strict";\n${checked}`);
    await import(module);
  });
}
