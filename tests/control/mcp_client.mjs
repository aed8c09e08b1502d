// node mcp_client.mjs NODE_MODULES TROUPE PROJECT
// An agent's whole loop through the official client, on the project of walker.hpp. It throws at the first surprise.

import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";

const [modules, troupe, project] = process.argv.slice(2);
const require = createRequire(modules);
const { Client } = require("@modelcontextprotocol/sdk/client/index.js");
const { StdioClientTransport } = require("@modelcontextprotocol/sdk/client/stdio.js");

const client = new Client({ name: "troupe-test", version: "1" });
// A line of standard output that is not protocol ends up here.
const complaints = [];
client.onerror = (error) => complaints.push(error);
const env = { XDG_RUNTIME_DIR: process.env.XDG_RUNTIME_DIR };
await client.connect(new StdioClientTransport({ command: troupe, args: ["mcp", project], env }));

async function call(name, args = {}) {
    const result = await client.callTool({ name, arguments: args });
    assert.equal(result.isError, false, JSON.stringify(result));
    assert.deepEqual(JSON.parse(result.content.at(-1).text), result.structuredContent);
    return result.structuredContent;
}
const sha256 = (text) => createHash("sha256").update(text).digest("hex");

try {
    const { tools } = await client.listTools();
    const wanted = "status reload play pause stop step query set spawn logs screenshot check test api".split(" ");
    for (const name of wanted) assert.ok(tools.find((tool) => tool.name === name)?.description, name);
    assert.equal(tools.find((tool) => tool.name === "step").inputSchema.properties.frames.type, "integer");

    const file = join(project, "scripts/walk.rhai");
    const original = readFileSync(file, "utf8");
    await call("step");
    assert.equal((await call("status")).scripts[0].hash, sha256(original));

    writeFileSync(file, original.replace("frames += 1;", "frames += ;"));
    const [error] = (await call("reload")).errors;
    assert.deepEqual([error.file, error.line], ["scripts/walk.rhai", 5]);

    const mended = original.replace("-0.25", "-0.5");
    writeFileSync(file, mended);
    assert.deepEqual((await call("reload")).errors, []);
    const [script] = (await call("status")).scripts;
    assert.deepEqual([script.hash, script.state, script.error], [sha256(mended), "running", null]);

    await call("step", { frames: 60, hold: ["KeyW"] });
    await call("step", { frames: 10 });
    const [player] = (await call("query", { entity: "Player" })).entities;
    assert.equal(player.scripts[0].variables.held, 60);
    assert.deepEqual(player.position, [0, 0, -30]);

    const picture = async () => (await client.callTool({ name: "screenshot", arguments: {} })).content[0];
    const image = await picture();
    assert.deepEqual([image.type, image.mimeType], ["image", "image/png"], image.text);
    const png = Buffer.from(image.data, "base64");
    assert.deepEqual([png.toString("latin1", 1, 4), png.readUInt32BE(16), png.readUInt32BE(20)], ["PNG", 320, 180]);
    assert.equal((await picture()).data, image.data);
    await call("set", { entity: "Wall", component: "MeshRenderer.color", value: [1, 0, 0, 1] });
    assert.notEqual((await picture()).data, image.data);
    await call("stop");
    assert.equal((await picture()).type, "image");

    assert.deepEqual(complaints, []);
} finally {
    await client.close();
}
