// @ts-check
// node main.mjs MODULE.wasm [FRAMES]: plays an exported graph, and prints what came of it as JSON.

import { readFileSync } from "node:fs";
import process from "node:process";
import { play } from "./play.mjs";

const [file, frames = "60", ...surplus] = process.argv.slice(2);
try {
    if (!file || !/^\d+$/.test(frames) || surplus.length > 0) throw new Error("give MODULE.wasm [FRAMES]");
    const result = play(new Uint8Array(readFileSync(file)), Number(frames));
    console.log(JSON.stringify(result));
    process.exitCode = result.error ? 1 : 0;
} catch (error) {
    console.error(`error: ${error instanceof Error ? error.message : error}`);
    process.exitCode = 2;
}
