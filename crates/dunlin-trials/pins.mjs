// Checks that a WebAssembly build reaches the committed pins: node pins.mjs MODULE.wasm
import { readFileSync } from "node:fs";

const { instance } = await WebAssembly.instantiate(readFileSync(process.argv[2]));
const byteAt = /** @type {(nth: number) => number} */ (instance.exports.pins_byte);
let found = "";
for (let byte; (byte = byteAt(found.length)) !== 0; ) {
  found += String.fromCharCode(byte);
}
const pins = readFileSync(new URL("pins.txt", import.meta.url), "utf8");
// The npm package's engine has no scalar path.
const agrees = found === pins || found === pins.repeat(2);
console.error(`${found === pins ? "wasm" : "scalar and wasm"}: ${agrees ? "agrees" : `differs\n${found}`}`);
process.exitCode = agrees ? 0 : 1;
