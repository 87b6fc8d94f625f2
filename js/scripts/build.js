// Builds `dist`: the WebAssembly module, and the JavaScript around it.

import { execFileSync, execSync } from "node:child_process";
import { copyFileSync, existsSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { homedir } from "node:os";
import { join, resolve } from "node:path";
import { fileURLToPath } from "node:url";

const TARGET = "wasm32-unknown-unknown";

function installTarget() {
  const libraries = execFileSync("rustc", ["--print", "target-libdir", "--target", TARGET]);
  if (existsSync(libraries.toString().trim())) return;
  try {
    execFileSync("rustup", ["target", "add", TARGET], { stdio: "inherit" });
  } catch (cause) {
    throw new Error(`rustup could not add the target ${TARGET}; install it as you did Rust`, {
      cause,
    });
  }
}

function compile() {
  const flags = [
    "-Ctarget-feature=+simd128",
    "--cfg=ninefold_host_clock",
    // As much as a native main thread has, since an overflow cannot be survived.
    "-Clink-arg=-zstack-size=8388608",
    "-Clink-arg=--compress-relocations",
    // A panic's message names its file, which should not name the builder.
    `--remap-path-prefix=${homedir()}=~`,
    ...(process.env.RUSTFLAGS?.match(/\S+/g) ?? []),
  ];
  const folder = resolve(process.env.CARGO_TARGET_DIR ?? "../target");
  const options = ["--locked", "--profile", "wasm", "--target", TARGET, "--target-dir", folder];
  const env = { ...process.env, CARGO_ENCODED_RUSTFLAGS: flags.join("\x1f") };
  execFileSync("cargo", ["build", ...options], { stdio: "inherit", env });
  return readFileSync(join(folder, TARGET, "wasm", "ninefold_js.wasm"));
}

/**
 * As a string in a script, the module needs no fetch, no `await` and no help from a bundler. With a
 * character for each byte, it compresses far better than Base64 does.
 *
 * @param {Buffer} module
 */
function asScript(module) {
  /** @param {string} character */
  const escaped = (character) => `\\x${character.charCodeAt(0).toString(16).padStart(2, "0")}`;
  return `export default "${module.toString("latin1").replace(/["\\\n\r]/g, escaped)}";\n`;
}

process.chdir(fileURLToPath(new URL("..", import.meta.url)));
installTarget();
const module = compile();
rmSync("dist", { recursive: true, force: true });
execSync("tsc", { stdio: "inherit" });
writeFileSync("dist/binary.js", asScript(module));
copyFileSync("../docs/javascript.md", "README.md");
for (const name of ["LICENSE-APACHE", "LICENSE-MIT"]) copyFileSync(join("..", name), name);
