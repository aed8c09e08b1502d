// @ts-check
// node play_all.mjs FOLDER: plays N.wasm for as many frames as item N of frames.json says, and prints the results.

import { readFileSync } from "node:fs";
import { join } from "node:path";
import process from "node:process";
import { play } from "../../examples/wasm_host/play.mjs";

const read = (/** @type {string} */ name) => readFileSync(join(process.argv[2], name));
/** @type {number[]} */
const frames = JSON.parse(read("frames.json").toString());
console.log(JSON.stringify(frames.map((count, index) => play(new Uint8Array(read(`${index}.wasm`)), count))));
