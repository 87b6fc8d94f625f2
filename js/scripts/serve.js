// Serves the example on localhost: node scripts/serve.js [PORT] [FOLDER OF THE PACKAGE]

import { readdirSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { extname, join } from "node:path";
import { fileURLToPath } from "node:url";

const TYPES = new Map([
  [".html", "text/html"],
  [".css", "text/css"],
  [".js", "text/javascript"],
]);

const root = fileURLToPath(new URL("..", import.meta.url));
const [port = "8080", packaged = root] = process.argv.slice(2);

/** A request only chooses among these files, so no path of its making is ever opened. */
const files = new Map([["/example/", join(root, "example", "index.html")]]);
for (const [parent, folder] of [
  [root, "example"],
  [packaged, "dist"],
]) {
  const names = readdirSync(join(parent, folder)).filter((name) => TYPES.has(extname(name)));
  for (const name of names) files.set(`/${folder}/${name}`, join(parent, folder, name));
}

const server = createServer((request, response) => {
  const [path] = (request.url ?? "").split("?");
  const file = files.get(path);
  if (path === "/") return response.writeHead(302, { location: "/example/" }).end();
  if (!file) return response.writeHead(404).end();
  response.writeHead(200, { "content-type": `${TYPES.get(extname(file))}; charset=utf-8` });
  response.end(readFileSync(file));
});
server.on("error", (error) => {
  console.error(`${error.message}; choose another port, as in npm run example -- 8081`);
  process.exitCode = 1;
});
server.listen(Number(port), "127.0.0.1", () => {
  const { port } = /** @type {import("node:net").AddressInfo} */ (server.address());
  console.log(`http://127.0.0.1:${port}/example/`);
});
