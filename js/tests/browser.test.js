// The example, and the package under Vite, in a real Chromium.

import { deepEqual, equal, match, ok } from "node:assert/strict";
import { execSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { after, test } from "node:test";
import { chromium } from "playwright-core";
import * as vite from "vite";
import { CHECKOUT, EASY, program, SOLUTION } from "./support.js";

const serve = [`${CHECKOUT}/js/scripts/serve.js`, "0", "node_modules/ninefold"];
const server = spawn(process.execPath, serve, { stdio: ["ignore", "pipe", "inherit"] });
process.on("exit", () => server.kill());
const address = String(await once(server.stdout, "data")).trim();
const executablePath = process.env.CHROMIUM ?? String(execSync("command -v chromium")).trim();
const browser = await chromium.launch({ executablePath });
after(async () => {
  server.kill();
  await browser.close();
});

/** The example with a new game, or with a pasted one. */
async function open(t, pasted, options = {}) {
  const page = await browser.newPage(options);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error));
  t.after(async () => {
    await page.close();
    deepEqual(errors, []);
  });
  await page.goto(address);
  await page.waitForSelector(".given");
  if (pasted) {
    await page.getByText("Paste a puzzle").click();
    await paste(page, pasted);
  }
  return page;
}

async function paste(page, text) {
  await page.fill("#pasted", text);
  await page.click("#load");
  await says(page, /^(?!Getting)/);
}

/** Waits for a message, and returns it. */
async function says(page, pattern) {
  const message = page.locator("#message", { hasText: pattern });
  return await message.textContent();
}

function board(page) {
  const digits = (cells) => cells.map((it) => (it.children.length ? "." : it.textContent));
  return page.$$eval(".cell", digits).then((cells) => cells.join(""));
}

test("a generated game is played to its end by hints", async (t) => {
  const page = await open(t);
  await page.selectOption("#level", "hard");
  await page.click("#new");
  await page.locator("#rated", { hasText: "hard" }).waitFor();
  const [expected] = program("rate --columns level,solution", [await board(page)]);
  while ((await board(page)).includes(".")) {
    if ((await page.textContent("#message")) === "") await page.keyboard.press("h");
    await says(page, /^Look at [^:]*$/);
    for (const key of "hhh") await page.keyboard.press(key);
  }
  await says(page, /solved/);
  deepEqual({ level: "hard", solution: await board(page) }, expected);
});

test("a hint shows the place, then the technique, then the step", async (t) => {
  const singles = "naked-single,hidden-single";
  const [{ puzzle }] = program(
    `generate --seed 1 --requires xy-wing --techniques ${singles},xy-wing`,
  );
  const [{ grid }] = program(`explain --techniques ${singles}`, [puzzle]);
  const steps = program("hint --to-placement", [grid]);
  const page = await open(t, grid);
  await page.click("#hint");
  for (const { text, eliminations, placements, links } of steps) {
    await says(page, /^Look at [^:]*$/);
    ok(await page.locator(".area").count());
    await page.click("#hint");
    await says(page, `Technique: ${text.split(":")[0]}.`);
    equal(await page.locator(".pattern, .wrong, .placed, path").count(), 0);
    await page.click("#hint");
    await says(page, text);
    equal(await page.locator(".wrong").count(), eliminations.length);
    equal(await page.locator(".placed").count(), placements.length);
    equal(await page.locator("path").count(), links.length);
    await page.click("#hint");
  }
  ok(steps.some((step) => step.links.length > 0));
});

test("keys write, mark and undo, a wrong digit is shown, and a reload loses nothing", async (t) => {
  const page = await open(t, EASY);
  const press = async (keys) => {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
  };
  await press("4 ArrowRight 5 ArrowLeft ArrowDown p 2 3 9 9 p");
  await page.reload();
  equal(await board(page), `4${EASY.slice(1)}`);
  equal(await page.locator(".cell").nth(9).textContent(), "23");
  equal(await page.locator(".wrong").count(), 0);
  await press("c");
  await says(page, /r1c1/);
  equal(await page.textContent(".wrong"), "4");
  await press("u Control+z u u u c");
  await says(page, "No digit is wrong.");
  equal(await board(page), EASY);
});

test("it fits a phone, and is played by touch", async (t) => {
  const viewport = { width: 360, height: 640 };
  const page = await open(t, EASY, { viewport, hasTouch: true, isMobile: true });
  await page.locator(".cell").nth(0).tap();
  await page.locator("#digits button").nth(6).tap();
  equal(await board(page), `7${EASY.slice(1)}`);
  await page.tap("#erase");
  equal(await board(page), EASY);
  const [width, bottom] = await page.evaluate(() => [
    document.documentElement.scrollWidth,
    document.getElementById("message").getBoundingClientRect().bottom + scrollY,
  ]);
  ok(width <= viewport.width && bottom <= viewport.height, `${width} by ${bottom}`);
});

test("pasted text stays text, and a bad puzzle or a damaged save does no harm", async (t) => {
  const page = await open(t, EASY);
  await paste(page, ".Thermo~<b>bold</b>~R1C1");
  match(await page.textContent("#message"), /<b>/);
  equal(await page.locator("b").count(), 0);
  await paste(
    page,
    EASY.replace(/\d/g, (digit) => (digit > 5 ? "." : digit)),
  );
  await says(page, /^multiple/);
  equal(await board(page), EASY);
  await page.evaluate(() => localStorage.setItem("ninefold-game", '{"puzzle":"1"}'));
  await page.reload();
  await page.waitForSelector(".given");
});

test("the server has only the example and the package", async () => {
  for (const path of ["/package.json", "/example/..%2fpackage.json", "/scripts/serve.js"]) {
    equal((await fetch(new URL(path, address))).status, 404);
  }
});

test("it works in a page without a bundler", async (t) => {
  const page = await open(t);
  const solve = async (puzzle) => (await import("/dist/index.js")).solve(puzzle);
  equal(await page.evaluate(solve, EASY), SOLUTION);
});

test("it works under Vite, in a page and a worker, served and built", async (t) => {
  const start = `import { solve } from "ninefold"; const solution = solve("${EASY}");`;
  mkdirSync("app", { recursive: true });
  writeFileSync("app/index.html", '<script type="module" src="./main.js"></script>');
  writeFileSync("app/worker.js", `${start} postMessage(solution);`);
  writeFileSync(
    "app/main.js",
    `${start} const worker = new Worker(new URL("./worker.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }) => document.body.append(solution, " ", data);`,
  );
  const local = { host: "127.0.0.1", port: 0 };
  const config = { root: "app", logLevel: "error", server: local, preview: local };
  await vite.build(config);
  for (const site of [
    await vite.preview(config),
    await (await vite.createServer(config)).listen(),
  ]) {
    t.after(() => site.close());
    const page = await browser.newPage();
    await page.goto(site.resolvedUrls.local[0]);
    await page.getByText(`${SOLUTION} ${SOLUTION}`).waitFor();
    await page.close();
  }
});
