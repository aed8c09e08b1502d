// Makes the sounds, models and images of the example games again.
//
// usage: node tools/example_assets/make.mjs
import { mkdirSync, writeFileSync } from "node:fs";
import { glb, loft, png } from "./model.mjs";
import { melody, wav } from "./sound.mjs";

/** A unit cube with bevelled edges. */
function brick() {
  const outline = [[-1, 1], [1, 1], [1, -1], [-1, -1]];
  const levels = [[0, 0, -0.5], [0.5, 0.5, -0.5], [0.5, 0.5, 0.3], [0.45, 0.4, 0.5], [0, 0, 0.5]];
  const corners = loft(levels.map(([width, depth, y]) => outline.map(([x, z]) => [x * width, y, z * depth])));
  const pbrMetallicRoughness = { baseColorTexture: { index: 0 }, metallicFactor: 0, roughnessFactor: 0.45 };
  return glb(corners, { pbrMetallicRoughness }, "brick.png");
}

/** A metre across and facing Z, with a raised rim and a star on each side. */
function coin() {
  /** @param {number} z @param {number} radius @param {number} [dent] The radius between the star's points. */
  const ring = (z, radius, dent = radius) =>
    Array.from({ length: 20 }, (_, i) => {
      // Halfway from a point to a dent, this radius keeps the star's edge straight.
      const between = dent === radius ? radius : (2 * radius * dent * Math.cos(Math.PI / 10)) / (radius + dent);
      const reach = [radius, between, dent, between][i % 4];
      return [-reach * Math.sin((i * Math.PI) / 10), reach * Math.cos((i * Math.PI) / 10), z];
    });
  /** @param {number} side */
  const face = (side) => [
    ring(0.11 * side, 0),
    ring(0.04 * side, 0.3, 0.14),
    ring(0.04 * side, 0.36),
    ring(0.09 * side, 0.39),
    ring(0.09 * side, 0.46),
    ring(0.05 * side, 0.5),
  ];
  return glb(loft([...face(-1), ...face(1).reverse()]), {
    pbrMetallicRoughness: { baseColorFactor: [1, 0.6, 0.05, 1], metallicFactor: 0.35, roughnessFactor: 0.35 },
    emissiveFactor: [0.4, 0.19, 0.01],
  });
}

const files = {
  "bricks/models/brick.glb": brick(),
  "bricks/models/brick.png": png(64, (u, v) => 0.94 + 0.06 * Math.tanh(4 * Math.sin(2 * Math.PI * (4 * u + 2 * v)))),
  "bricks/sounds/bounce.wav": wav([{ pitch: 60, secs: 0.1, slide: 3 }]),
  "bricks/sounds/break.wav": wav(melody([79, 86], 0.04, { secs: 0.14 })),
  "bricks/sounds/miss.wav": wav([{ pitch: 55, secs: 0.4, slide: -14, edge: 2.5 }]),
  "coin_run/models/coin.glb": coin(),
  "coin_run/sounds/coin.wav": wav(melody([86, 93], 0.06, { secs: 0.25, edge: 0.7, gain: 0.22 })),
  "coin_run/sounds/jump.wav": wav([{ pitch: 62, secs: 0.16, slide: 12, edge: 0.5, gain: 0.2 }]),
  "coin_run/sounds/door.wav": wav(melody([38, 39, 38, 41, 40, 43, 42, 45], 0.08, { secs: 0.2, edge: 4 })),
  "coin_run/sounds/win.wav": wav(melody([67, 72, 76, 79, 76, 79, 84], 0.1, { secs: 0.5, gain: 0.22 })),
  "coin_run/sounds/lose.wav": wav(melody([62, 58, 55, 50], 0.15, { secs: 0.35, slide: -1, edge: 2 })),
};

for (const [path, bytes] of Object.entries(files)) {
  const file = new URL(`../../examples/${path}`, import.meta.url);
  mkdirSync(new URL(".", file), { recursive: true });
  writeFileSync(file, bytes);
}
