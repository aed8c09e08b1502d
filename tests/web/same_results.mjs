// The same files, seed and input give in a page what they give in the native program.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { exported, open, picture, project, scratch, scripted, troupe } from "./harness.mjs";

/** Runs both with these flags, holds their reports equal, and gives the page and its report. */
async function compare(t, path, name, flags, events) {
  const { folder, address } = exported(path, name);
  const words = Object.entries(flags).flatMap(([flag, value]) => (value ? [`--${flag}`, value] : [`--${flag}`]));
  if (events) {
    writeFileSync(join(folder, "keys.json"), JSON.stringify({ version: 1, events }));
    words.push("--input", join(folder, "keys.json"));
  }
  const native = JSON.parse(troupe("run", path, "--headless", "--report", "-", ...words).stdout);
  const page = await open(t, `${address}?headless&${new URLSearchParams({ ...flags, ...(events && { input: "keys.json" }) })}`);
  const report = JSON.parse(await page.evaluate(async () => JSON.stringify(await troupe.finished)));
  // JSON.stringify writes -0 as 0.
  const plain = JSON.parse(JSON.stringify(native));
  for (const key of Object.keys(native)) if (key !== "stats") assert.deepEqual(report[key], plain[key], key);
  assert.deepEqual(page.complaints, []);
  return { page, report };
}

const rally = [{ frame: 5, press: "KeyD" }, { frame: 12, release: "KeyD" }, { frame: 20, press: "Space" }];

for (const executor of [{}, { "no-batch": "" }]) {
  test(`bricks ${Object.keys(executor)}`, async (t) => {
    const { page, report } = await compare(t, "examples/bricks", "bricks", { frames: "400", ...executor }, rally);
    assert.ok(report.sounds.some(({ path }) => path === "sounds/break.wav"), "no graph has run");
    const shown = await picture(page);
    const colours = new Set(Array.from({ length: shown.height }, (_, y) => `${shown.at(shown.width / 2, y)}`));
    assert.ok(colours.size > 20, "the court is not drawn");
  });
}

test("swarm, in lanes", async (t) => {
  const { report } = await compare(t, "examples/swarm", "swarm", { frames: "20", seed: "7", dt: "0.02" });
  assert.ok(report.entity_count > 100_000);
  assert.ok(report.stats.scripts.some(({ instances, batched }) => instances >= 100_000 && batched));
});

/** A flag of two triangles, whose top follows a joint that a clip moves. */
function skinnedFlag() {
  const lists = [
    ["VEC3", Float32Array.of(0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 2, 0, 2, 0, 0, 2, 2, 0)],
    ["VEC4", Uint16Array.from([0, 0, 1, 1, 0, 1].flatMap((joint) => [joint, 0, 0, 0]))],
    ["VEC4", Float32Array.from({ length: 24 }, (_, at) => (at % 4 === 0 ? 1 : 0))],
    ["SCALAR", Float32Array.of(0, 1)],
    ["VEC3", Float32Array.of(0, 0, 0, 3, 0, 0)],
  ];
  return JSON.stringify({
    asset: { version: "2.0" },
    scenes: [{ nodes: [0, 1] }],
    nodes: [{ mesh: 0, skin: 0 }, { name: "Foot", children: [2] }, { name: "Top" }],
    skins: [{ joints: [1, 2] }],
    meshes: [{ primitives: [{ attributes: { POSITION: 0, JOINTS_0: 1, WEIGHTS_0: 2 } }] }],
    animations: [{ name: "wave", samplers: [{ input: 3, output: 4 }], channels: [{ sampler: 0, target: { node: 2, path: "translation" } }] }],
    buffers: lists.map(([, { buffer, byteLength }]) => ({
      byteLength,
      uri: `data:application/octet-stream;base64,${Buffer.from(buffer).toString("base64")}`,
    })),
    bufferViews: lists.map(([, { byteLength }], buffer) => ({ buffer, byteLength })),
    accessors: lists.map(([type, values], bufferView) => ({
      bufferView,
      type,
      componentType: values instanceof Float32Array ? 5126 : 5123,
      count: values.length / (Number(type.at(-1)) || 1),
    })),
  });
}

test("the picture, with a skin, a texture, lamps, shadows, glass, fog, a line and text", async (t) => {
  const at = (place) => `"Transform": (translation: (${place}))`;
  const stage = project("stage", undefined, {
    "project.ron": "(resolution: (640, 360))",
    "flag.gltf": skinnedFlag(),
    "brick.glb": readFileSync("examples/bricks/models/brick.glb"),
    "brick.png": readFileSync("examples/bricks/models/brick.png"),
    "stage.rhai": `fn update() { set_fog(true, 6.0, 30.0); draw_line(vec3(-3, 2, 0), vec3(3, 3, 0)); draw_text("Été", 20, 20, 60); }`,
    "scenes/main.ron": `(entities: [
      (prefab: "Camera", components: {"Transform": (translation: (0, 2, 7), rotation: (0, 0, 0, 1))}),
      (prefab: "Directional Light"),
      (prefab: "Point Light", components: {${at("-1, 1, 2")}}),
      (prefab: "Plane", components: {"Transform": (scale: (40, 1, 40)), "Script": (source: "stage.rhai")}),
      (components: {"MeshRenderer": (mesh: "flag.gltf", color: (0, 0.8, 0, 1)), "Animator": (start: "wave")}),
      (components: {"MeshRenderer": (mesh: "brick.glb"), ${at("-2, 0.5, 2")}}),
      (prefab: "Sphere", components: {"MeshRenderer": (color: (0, 0, 1, 0.5)), ${at("0, 1, 3")}}),
    ])`,
  });
  const { page, report } = await compare(t, stage, "stage", { frames: "40" });
  assert.deepEqual([report.errors, report.logs], [[], []]);
  const file = join(scratch, "stage.png");
  assert.equal(troupe("run", stage, "--headless", "--frames", "40", "--screenshot", file).status, 0);
  const [web, native] = [await picture(page), await picture(page, file)];
  let unlike = 0;
  for (let y = 0; y < 360; y++) {
    for (let x = 0; x < 640; x++) unlike += web.at(x, y).some((part, at) => Math.abs(part - native.at(x, y)[at]) > 24);
  }
  // Two drivers smooth edges a little differently.
  assert.ok(unlike < 640 * 360 * 0.005, `${unlike} pixels differ`);
});

test("Unicode, numbers as text, and 64-bit integers", async (t) => {
  const codes = Array.from({ length: 0x1_f000 }, (_, code) => code).filter((code) => code >= 0xa0 && code >> 11 !== 0x1b);
  const source = `
    let cases = "${codes.map((code) => String.fromCodePoint(code)).join("")}";
    let forms = [cases.to_upper(), cases.to_lower(), "\\u2003ΟΔΟΣ straße\\u00A0".to_lower()];
    let quoted = [cases].to_debug();
    let numbers = [0.1, 1e-320, 1.7976931348623157e308, parse_float("1e999"), parse_float("-2.5e-3"), 1 << 40];
    let sum = 9007199254740993 + 2;
    print(numbers);
    print(sum);`;
  const { report } = await compare(t, scripted("text", source), "text", { frames: "1", show: "Nobody" });
  assert.deepEqual(report.errors, []);
});

test("each limit on depth holds, from both sides", async (t) => {
  const functions = `
    fn plain(n) { if n == 0 { 0 } else { 1 + plain(n - 1) } }
    fn mapped(n, last) { if n == 0 { eval(last) } else { [n].map(|x| mapped(x - 1, last))[0] } }
    fn sorted(list) { list.sort(|a, b| sorted([1, 2])); 0 }
    fn nested(depth) { let value = []; for i in 0..depth { value = [value]; } value }`;
  const brackets = (depth) => `"${"[".repeat(depth)}${"]".repeat(depth)}.len()"`;
  const within = [
    "print(plain(990))",
    `print(mapped(490, ${brackets(240)}))`,
    `print(${"(1 + ".repeat(120)}1${")".repeat(120)})`,
    `print(parse_json(\`${'{"a":'.repeat(250)}1${"}".repeat(250)}\`).len())`,
    `save_data("deep", nested(250))`,
    "print([nested(5000) == nested(5000), nested(5000).to_string().len()])",
  ];
  const beyond = ["plain(5000)", `mapped(5000, "0")`, "sorted([1, 2])", `mapped(490, ${brackets(5000)})`];
  const sources = [...within, ...beyond].map((call) => `${functions}\nfn init() { ${call}; }`);
  const { report } = await compare(t, scripted("deep", ...sources), "deep", { frames: "1" });
  assert.deepEqual(
    report.entities.map(({ scripts }) => scripts[0].state),
    [...within.map(() => "running"), ...beyond.map(() => "paused")],
  );
});

test("callbacks that call themselves stop short of the browser's stack", async (t) => {
  const sources = [
    `fn again(x) { [x].map(Fn("again")) } fn init() { again(0); }`,
    `fn again(a, b) { let list = [1, 2]; list.sort(Fn("again")); 0 } fn init() { again(0, 0); }`,
    `fn again() { eval("again()") } fn init() { again(); }`,
    `fn again(x) { eval("${"abs(".repeat(250)}1${")".repeat(250)}"); [x].map(Fn("again")) } fn init() { again(0); }`,
  ];
  const page = await open(t, `${exported(scripted("endless", ...sources), "endless").address}?headless&frames=1`);
  const { errors } = await page.evaluate(() => troupe.finished);
  assert.deepEqual(errors.map(({ code }) => code), sources.map(() => "CallDepthLimit"));
});

test("the manual's example", async (t) => {
  const [, flags, script] = /```text\n.*?\?(\S+)\n```[^]*?```js\n([^]*?)```/.exec(readFileSync("docs/web.md", "utf8"));
  const page = await open(t, `${exported("examples/bricks", "manual").address}?${flags}`);
  const native = JSON.parse(troupe("run", "examples/bricks", "--headless", "--frames", "120", "--report", "-").stdout);
  assert.equal(await page.evaluate(`(async () => ${script.trim()})()`), native.state_hash);
});
