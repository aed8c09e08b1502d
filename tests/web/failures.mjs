// Whatever goes wrong, the page says so in words.
import assert from "node:assert/strict";
import { readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { exported, open, scripted, until } from "./harness.mjs";

const game = scripted("failing", `fn update() { save_data("a", 1); }`);
const { folder, address } = exported(game, "failing");

async function expectMessage(page, pattern) {
  await assert.rejects(page.evaluate(() => troupe.started), pattern);
  assert.match(await page.locator("#cover").innerText(), pattern);
}

test("a script's error is shown as text, with its place", async (t) => {
  const page = await open(t, exported(scripted("thrower", `\nfn update() { throw "<b>no</b>"; }`), "thrower").address);
  await page.locator("#errors", { hasText: /scripts\/0\.rhai:2:\d+: error: .*<b>no<\/b>/ }).waitFor();
  assert.equal(await page.locator("b").count(), 0);
  await until(page, ({ frames }) => frames > 3);
});

test("opened as a file", async (t) => {
  await expectMessage(await open(t, pathToFileURL(join(folder, "index.html")).href), /Serve its folder/);
});

test("no WebGL 2", async (t) => {
  const prepare = () => void (HTMLCanvasElement.prototype.getContext = () => null);
  await expectMessage(await open(t, address, { prepare }), /needs WebGL 2/);
});

test("a store that refuses", async (t) => {
  const prepare = () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    });
  const page = await open(t, address, { prepare });
  await page.locator("#errors", { hasText: "storage is closed to this page" }).waitFor();
  await until(page, ({ frames }) => frames > 3);
});

test("damaged saved data is left as it is", async (t) => {
  const page = await open(t, address, { prepare: () => localStorage.setItem("troupe:failing", "(values: {") });
  await page.locator("#errors", { hasText: "left as it is" }).waitFor();
  await until(page, ({ frames }) => frames > 3);
  assert.equal(await page.evaluate(() => localStorage.getItem("troupe:failing")), "(values: {");
});

test("a flag with a wrong value", async (t) => {
  await expectMessage(await open(t, `${address}?frames=many&utm_source=x`), /`frames` in the address takes a whole number/);
});

for (const [file, change, pattern] of [
  ["game.pack", () => undefined, /game\.pack: the server answered 404/],
  ["player.js", () => undefined, /player\.js is missing/],
  ["game.pack", (bytes) => bytes.subarray(0, -1), /game\.pack: it is cut short/],
  ["player.wasm", (bytes) => bytes.subarray(0, 1000), /player\.wasm is damaged/],
]) {
  test(`${pattern.source.replaceAll("\\", "")}`, async (t) => {
    const whole = readFileSync(join(folder, file));
    t.after(() => writeFileSync(join(folder, file), whole));
    if (change(whole)) writeFileSync(join(folder, file), change(whole));
    else rmSync(join(folder, file));
    await expectMessage(await open(t, address), pattern);
  });
}
