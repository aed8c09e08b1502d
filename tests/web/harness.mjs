// Exports games with the program that is the first argument, serves them on loopback, and opens them in Chromium.
import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { delimiter, dirname, join, resolve } from "node:path";
import { after } from "node:test";

const program = resolve(process.argv[2]);
const modules = process.env.TROUPE_WEB_NODE_MODULES;
const browserPath = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium")).find(existsSync);

for (const [found, note] of [
  [existsSync(join(program, "../../share/troupe/player/web/player.wasm")), "the web player; `./dev web` builds it"],
  [browserPath, "`chromium` on PATH"],
  [modules, "playwright-core; `./dev test` installs it"],
]) {
  if (found) continue;
  console.error(`note: this test needs ${note}`);
  process.exit("TROUPE_REQUIRE_ALL" in process.env ? 1 : 77);
}

/** In milliseconds. */
const PATIENCE = 60_000;

export const scratch = mkdtempSync(join(tmpdir(), "troupe wéb "));

// The plainest of servers: no types, no lengths and no other headers.
const server = createServer((request, response) => {
  const path = decodeURIComponent(new URL(request.url, "http://127.0.0.1").pathname);
  const file = join(scratch, path.endsWith("/") ? `${path}index.html` : path);
  if (!file.startsWith(scratch) || !existsSync(file)) return response.writeHead(404).end();
  response.write(readFileSync(file));
  response.end();
});
await new Promise((listening) => server.listen(0, "127.0.0.1", listening));

const browser = await createRequire(`${modules}/`)("playwright-core").chromium.launch({
  executablePath: browserPath,
  chromiumSandbox: process.getuid() !== 0,
  args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic", "--disable-background-networking",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"],
});

after(async () => {
  await browser.close();
  server.close();
  rmSync(scratch, { recursive: true });
});

export function troupe(...words) {
  // Where the processor can fuse a multiply with an add, glibc's `pow` rounds a few results the other way.
  const env = { ...process.env, GLIBC_TUNABLES: "glibc.cpu.hwcaps=-FMA,-FMA4" };
  return spawnSync(program, words, { env, encoding: "utf8", maxBuffer: 2 ** 28 });
}

/** A copy of a project, with these files added. */
export function project(name, base, files = {}) {
  const folder = join(scratch, "projects", name);
  if (base) cpSync(base, folder, { recursive: true });
  for (const [path, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), content);
  }
  return folder;
}

/** A project with an entity for each of these scripts, which are `scripts/0.rhai` and so on. */
export function scripted(name, ...sources) {
  const entities = sources.map((_, at) => `(components: {"Script": (source: "scripts/${at}.rhai")})`);
  return project(name, undefined, {
    "project.ron": `(name: "${name}", resolution: (640, 360))`,
    "scenes/main.ron": `(entities: [${entities}])`,
    ...Object.fromEntries(sources.map((source, at) => [`scripts/${at}.rhai`, source])),
  });
}

/** Gives the export's folder and its address, which is in a sub-folder of the site. */
export function exported(path, name) {
  const folder = join(scratch, "my games", name);
  const { status, stderr } = troupe("export", path, "--target", "web", "-o", folder);
  assert.equal(status, 0, stderr);
  return { folder, address: `http://127.0.0.1:${server.address().port}/my%20games/${name}/` };
}

/** A page with a storage of its own, which closes with the test. `prepare` runs in it before its own scripts. */
export async function open(test, address, { prepare, ...options } = {}) {
  const context = await browser.newContext({ viewport: { width: 640, height: 360 }, ...options });
  test.after(() => context.close());
  context.setDefaultTimeout(PATIENCE);
  if (prepare) await context.addInitScript(prepare);
  const page = await context.newPage();
  page.complaints = [];
  page.on("pageerror", (error) => page.complaints.push(error.message));
  page.on("console", (line) => /GL_INVALID|WebGL: INVALID/.test(line.text()) && page.complaints.push(line.text()));
  await page.goto(address);
  return page;
}

/** Reads the page's report until `holds` is true of it. */
export async function until(page, holds) {
  for (const end = Date.now() + PATIENCE; ; await page.waitForTimeout(30)) {
    const report = await page.evaluate(() => troupe.report());
    if (holds(report)) return report;
    assert.ok(Date.now() < end, `${holds} never held of ${JSON.stringify(report).slice(0, 2000)}`);
  }
}

/** What is on the screen, or in a PNG file, with `at(x, y)` for a pixel's red, green and blue. */
export async function picture(page, file) {
  const png = file ? readFileSync(file) : await page.screenshot();
  const { width, height, rgba } = await page.evaluate(async (base64) => {
    const image = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
    const pen = new OffscreenCanvas(image.width, image.height).getContext("2d");
    pen.drawImage(image, 0, 0);
    const { data } = pen.getImageData(0, 0, image.width, image.height);
    return { width: image.width, height: image.height, rgba: new Uint8Array(data.buffer) };
  }, png.toString("base64"));
  return { width, height, at: (x, y) => [...rgba.subarray(4 * (y * width + x), 4 * (y * width + x) + 3)] };
}
