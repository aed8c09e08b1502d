// The native functions of objects/host.cpp and objects/project_files.cpp, which only the glue may reach.

/**
 * @typedef {object} ImageFacts
 * @property {number} slot Where the engine keeps the pixels.
 * @property {number} width
 * @property {number} height
 *
 * @typedef {object} MaterialFacts
 * @property {string} name
 * @property {ArrayBuffer} color Red, green, blue and alpha.
 * @property {ArrayBuffer} emissive
 * @property {number} metalness
 * @property {number} roughness
 * @property {number} image An index into the model's images, or -1, as are the next four.
 * @property {number} emissiveImage
 * @property {number} normalImage
 * @property {number} metalRoughImage
 * @property {number} occlusionImage
 * @property {boolean} smooth
 * @property {boolean} transparent
 * @property {number} alphaTest
 * @property {boolean} doubleSided
 *
 * @typedef {Record<"position" | "normal" | "uv" | "color" | "index", ArrayBuffer> & {material: number}} PartFacts
 *
 * @typedef {object} NodeFacts
 * @property {string} name
 * @property {number} parent An index into the model's nodes, or -1.
 * @property {ArrayBuffer} transform Translation, rotation and scale: ten floats.
 * @property {number[]} parts
 *
 * @typedef {{node: number, property: string, times: ArrayBuffer, values: ArrayBuffer, steps: boolean}} CurveFacts
 *
 * @typedef {object} ModelFacts
 * @property {ImageFacts[]} images
 * @property {MaterialFacts[]} materials
 * @property {PartFacts[]} parts
 * @property {NodeFacts[]} nodes
 * @property {{name: string, seconds: number, curves: CurveFacts[]}[]} clips
 *
 * @typedef {object} Host
 * @property {(level: number, message: string) => void} log From 0 for `debug` to 3 for `error`.
 * @property {(message: string) => void} warnOnce
 * @property {() => number} now The game's clock, in milliseconds.
 * @property {() => number} random
 * @property {() => number} timerLimit
 * @property {(entity: bigint) => number[]} worldMatrix
 * @property {(bytes: Uint8Array) => string} decode
 * @property {(url: string) => ArrayBuffer} readFile
 * @property {(url: string) => ImageFacts} openImage
 * @property {(slot: number) => ArrayBuffer} readPixels
 * @property {(url: string) => {path: string, version: number}} openModel
 * @property {(path: string) => ModelFacts} readModel
 */

/** @type {Host} */
export const host = Reflect.get(globalThis, "__host");
Reflect.deleteProperty(globalThis, "__host");

/**
 * An error that becomes a diagnostic with this code.
 * @param {"load" | "runtime"} phase
 * @param {string} code
 * @param {string} message
 */
export function problem(phase, code, message, hint = "") {
  return Object.assign(new Error(message), { phase, code, hint });
}
