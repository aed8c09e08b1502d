// Writes flat-shaded glTF models, and grey PNG images for them.
import { crc32, deflateSync } from "node:zlib";

/** @typedef {number[]} Point x, y and z. */

/**
 * The triangles that join each ring of points to the next. The rings are of one length.
 * @param {Point[][]} rings
 * @returns {Point[]}
 */
export function loft(rings) {
  const triangles = rings.slice(1).flatMap((ring, r) =>
    ring.flatMap((_, i) => {
      const next = (i + 1) % ring.length;
      return [[rings[r][i], rings[r][next], ring[next]], [rings[r][i], ring[next], ring[i]]];
    }),
  );
  // A ring that has shrunk to a point makes some with no area.
  return triangles.filter((corners) => normalOf(corners).every(Number.isFinite)).flat();
}

/** @param {Point[]} triangle */
function normalOf([a, b, c]) {
  const [u, v] = [b, c].map((corner) => corner.map((part, axis) => part - a[axis]));
  const cross = [u[1] * v[2] - u[2] * v[1], u[2] * v[0] - u[0] * v[2], u[0] * v[1] - u[1] * v[0]];
  return cross.map((part) => part / Math.hypot(...cross));
}

/**
 * A binary glTF file of one mesh.
 * @param {Point[]} corners Three for each triangle.
 * @param {object} material As in glTF.
 * @param {string} [image] The path of texture 0 from the model. It lies over the unit square, seen from above.
 */
export function glb(corners, material, image) {
  const columns = Object.entries({
    POSITION: corners,
    NORMAL: corners.map((_, i) => normalOf(corners.slice(i - (i % 3)))),
    ...(image && { TEXCOORD_0: corners.map(([x, , z]) => [x + 0.5, z + 0.5]) }),
  });
  const views = columns.map(([, rows]) => Buffer.from(new Float32Array(rows.flat()).buffer));
  const data = Buffer.concat(views);
  /** @param {number[][]} rows @param {(...values: number[]) => number} pick */
  const bound = (rows, pick) => rows[0].map((_, axis) => Math.fround(pick(...rows.map((row) => row[axis]))));
  const json = JSON.stringify({
    asset: { version: "2.0" },
    scene: 0,
    scenes: [{ nodes: [0] }],
    nodes: [{ mesh: 0 }],
    meshes: [{ primitives: [{ attributes: Object.fromEntries(columns.map(([name], i) => [name, i])), material: 0 }] }],
    materials: [material],
    ...(image && { textures: [{ source: 0 }], images: [{ uri: image }] }),
    accessors: columns.map(([, rows], bufferView) => ({
      bufferView,
      componentType: 5126, // float
      count: rows.length,
      type: `VEC${rows[0].length}`,
      min: bound(rows, Math.min),
      max: bound(rows, Math.max),
    })),
    bufferViews: views.map((view, i) => ({
      buffer: 0,
      byteOffset: Buffer.concat(views.slice(0, i)).length,
      byteLength: view.length,
    })),
    buffers: [{ byteLength: data.length }],
  });
  const text = Buffer.from(json.padEnd(4 * Math.ceil(json.length / 4)));
  /** @param {number} value */
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer);
  return Buffer.concat([
    ...[Buffer.from("glTF"), word(2), word(28 + text.length + data.length)],
    ...[word(text.length), Buffer.from("JSON"), text],
    ...[word(data.length), Buffer.from("BIN\0"), data],
  ]);
}

/**
 * A square grey image.
 * @param {number} side In pixels.
 * @param {(u: number, v: number) => number} shadeAt All from 0 to 1.
 */
export function png(side, shadeAt) {
  /** @param {number} value */
  const word = (value) => Buffer.from(Uint32Array.of(value).buffer).reverse();
  /** @param {string} name @param {Buffer[]} parts */
  const chunk = (name, ...parts) => {
    const body = Buffer.concat([Buffer.from(name), ...parts]);
    return Buffer.concat([word(body.length - 4), body, word(crc32(body))]);
  };
  const middles = Array.from({ length: side }, (_, i) => (i + 0.5) / side);
  // Each row starts with its filter, which is none.
  const rows = middles.flatMap((v) => [0, ...middles.map((u) => Math.round(255 * shadeAt(u, v)))]);
  return Buffer.concat([
    Buffer.from("\x89PNG\r\n\x1a\n", "latin1"),
    chunk("IHDR", word(side), word(side), Buffer.of(8, 0, 0, 0, 0)),
    chunk("IDAT", deflateSync(Buffer.from(rows))),
    chunk("IEND"),
  ]);
}
