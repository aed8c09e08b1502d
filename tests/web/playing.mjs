// A page is played as a person would play it.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exported, open, picture, project, scratch, troupe, until } from "./harness.mjs";

const NAME = `</script><b>"it's" &amp; {{bytes}}`;
const probe = project("probe", "tests/web/probe", {
  "scripts/<i>50% é&#?.rhai": "fn stride() { 2.0 }",
  "sounds/miss.wav": readFileSync("examples/bricks/sounds/miss.wav"),
});
const { address } = exported(probe, "probe");

const isRed = ([red, green, blue]) => red > 60 && red > 2 * green && red > 2 * blue;
const positionOf = (report, name) => report.entities.find((entity) => entity.name === name)?.position;

async function play(t, options) {
  const page = await open(t, address, options);
  await until(page, (report) => report.frames > 1);
  return page;
}

test("it draws, takes a key, and reaches the position of the native run", async (t) => {
  const page = await play(t);
  const before = await picture(page);
  assert.ok(isRed(before.at(320, 180)), `the box is ${before.at(320, 180)}`);
  assert.ok(!isRed(before.at(420, 180)));
  const line = Array.from({ length: 300 }, (_, x) => before.at(20 + x, 50));
  assert.ok(line.filter((pixel) => pixel.every((part) => part > 250)).length > 20, "the text is not drawn");

  await page.keyboard.press("d");
  const report = await until(page, ({ text }) => text[0] === "1 steps, 0 clicks");
  const after = await picture(page);
  assert.ok(isRed(after.at(420, 180)) && !isRed(after.at(320, 180)));

  const input = join(scratch, "key.json");
  writeFileSync(input, JSON.stringify({ events: [{ frame: 2, press: "KeyD" }] }));
  const native = JSON.parse(troupe("run", probe, "--headless", "--frames", "3", "--input", input, "--report", "-").stdout);
  assert.deepEqual(positionOf(report, "Box"), [2, 0, 0]);
  assert.deepEqual(positionOf(report, "Box"), positionOf(native, "Box"));
  await until(page, (later) => positionOf(later, "Frog")[1] > 0.5);

  await page.keyboard.press("n");
  await until(page, (later) => positionOf(later, "Second"));
  assert.deepEqual([report.errors, page.complaints], [[], []]);
});

test("the project's name stays text", async (t) => {
  const page = await play(t);
  assert.equal(await page.title(), NAME);
  assert.equal(await page.locator("h1").textContent(), NAME);
  assert.equal(await page.locator("b, i").count(), 0);
  assert.equal(await page.locator("script").count(), 2);
});

test("saved data outlives a reload, under the game's name", async (t) => {
  const page = await play(t);
  await page.keyboard.press("d");
  await until(page, ({ text }) => text[0] === "1 steps, 0 clicks");
  await page.reload();
  const { text } = await until(page, ({ frames }) => frames > 0);
  assert.deepEqual(text, ["1 steps, 0 clicks"]);
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), [`troupe:${NAME}`]);

  await page.goto(`${address}?headless&frames=1`);
  assert.deepEqual((await page.evaluate(() => troupe.finished)).text, ["0 steps, 0 clicks"]);
});

test("a store that is full is reported, and the game goes on", async (t) => {
  const page = await play(t);
  await page.evaluate(() => {
    for (let size = 2 ** 23, key = 0; size >= 1; ) {
      try {
        localStorage.setItem(key++, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  await page.keyboard.press("d");
  await page.locator("#errors", { hasText: "storage is full" }).waitFor();
  await page.keyboard.press("d");
  await until(page, ({ text }) => text[0] === "2 steps, 0 clicks");
});

test("sound starts at a gesture, and reaches the speakers", async (t) => {
  const prepare = () => {
    const connect = AudioNode.prototype.connect;
    AudioNode.prototype.connect = function (destination) {
      window.meter ??= new AnalyserNode(this.context);
      connect.call(this, window.meter);
      return connect.call(this, destination);
    };
  };
  const page = await play(t, { prepare });
  assert.equal(await page.evaluate(() => "meter" in window), false);
  await page.keyboard.press("m");
  await page.waitForFunction(() => {
    const samples = new Float32Array(2048);
    window.meter?.getFloatTimeDomainData(samples);
    return Math.max(...samples) > 0.05;
  });
});

test("the canvas follows the window and its pixel ratio, and clicks and taps land where they are seen", async (t) => {
  const page = await play(t, { viewport: { width: 200, height: 150 }, deviceScaleFactor: 2, hasTouch: true });
  await page.setViewportSize({ width: 320, height: 300 });
  await page.waitForFunction(() => canvas.width === 640 && canvas.height === 600);
  const shown = await picture(page);
  assert.ok(isRed(shown.at(320, 300)));
  assert.deepEqual(shown.at(320, 50), [0, 0, 0]);

  await page.mouse.click(260, 150);
  await page.mouse.click(160, 150);
  await until(page, ({ text }) => text[0] === "0 steps, 1 clicks");
  await page.touchscreen.tap(160, 150);
  await until(page, ({ text }) => text[0] === "0 steps, 2 clicks");
});

test("a gamepad is read, and a game that quits says so", async (t) => {
  const page = await play(t);
  await page.evaluate(() => {
    navigator.getGamepads = () => [null, { index: 1, mapping: "standard", buttons: [{ value: 1 }], axes: [0, 0, 0, 0] }];
  });
  await until(page, ({ shared }) => shared.pad);
  await page.keyboard.press("q");
  await page.getByText("The game has ended.").waitFor();
});
