/** The WebAssembly module, with a character for each byte. `scripts/build.js` writes it. */
declare const binary: string;
export default binary;
