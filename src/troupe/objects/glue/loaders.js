// Points three.js's own loaders at the project. Those of the addons are built on them.

import { FileLoader, ImageLoader } from "three";
import { host } from "./host.js";

/** What the model cache holds, and no object may release. @type {WeakSet<object>} */
export const cached = new WeakSet();

/** Stands for a browser's image. Its pixels stay in the engine, unless a script asks for them. */
export class ProjectImage {
  /** @type {Uint8ClampedArray | undefined} */
  #data;

  /** @param {import("./host.js").ImageFacts} facts */
  constructor({ slot, width, height }) {
    /** Read by objects/extract/textures.cpp. */
    this.projectSlot = slot;
    this.width = width;
    this.height = height;
  }

  /** A copy of the pixels: RGBA, the top row first. */
  get data() {
    return (this.#data ??= new Uint8ClampedArray(host.readPixels(this.projectSlot)));
  }
}

/**
 * Reads at once, so that an error has the caller's line, but calls back only when the caller has returned.
 * @template T
 * @param {import("three").Loader<any, any>} loader
 * @param {unknown} url
 * @param {(url: string) => T} read
 * @param {((result: T) => void) | undefined} onLoad
 * @param {((error: unknown) => void) | undefined} onError
 */
export function loadWith(loader, url, read, onLoad, onError) {
  const { manager } = loader;
  const whole = manager.resolveURL((loader.path ?? "") + String(url));
  manager.itemStart(whole);
  try {
    const result = read(whole);
    queueMicrotask(() => {
      onLoad?.(result);
      manager.itemEnd(whole);
    });
    return result;
  } catch (error) {
    queueMicrotask(() => {
      if (onError) onError(error);
      else host.warnOnce(error instanceof Error ? error.message : String(error));
      manager.itemError(whole);
      manager.itemEnd(whole);
    });
    return undefined;
  }
}

/**
 * @this {FileLoader<unknown>}
 * @param {string} url
 * @param {(content: unknown) => void} [onLoad]
 * @param {unknown} [_onProgress]
 * @param {(error: unknown) => void} [onError]
 */
function loadFile(url, onLoad, _onProgress, onError) {
  const read = (/** @type {string} */ whole) => {
    const bytes = host.readFile(whole);
    if (this.responseType === "arraybuffer") return bytes;
    const text = new TextDecoder().decode(bytes);
    return this.responseType === "json" ? JSON.parse(text) : text;
  };
  loadWith(this, url, read, onLoad, onError);
}

/**
 * @this {ImageLoader}
 * @param {string} url
 * @param {(image: ProjectImage) => void} [onLoad]
 * @param {unknown} [_onProgress]
 * @param {(error: unknown) => void} [onError]
 */
function loadImage(url, onLoad, _onProgress, onError) {
  return loadWith(this, url, (whole) => new ProjectImage(host.openImage(whole)), onLoad, onError);
}

Object.assign(FileLoader.prototype, { load: loadFile });
Object.assign(ImageLoader.prototype, { load: loadImage });
