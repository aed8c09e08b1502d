// What three.js, its addons and scripts expect of a browser, as far as script_object.d.ts promises it.

import { console } from "./console.js";
import { host } from "./host.js";
import { clearTimer, timerSetter } from "./timers.js";

class TextDecoder {
  encoding = "utf-8";

  /** @param {ArrayBuffer | ArrayBufferView} input */
  decode(input = new ArrayBuffer(0)) {
    const isView = ArrayBuffer.isView(input);
    const text = host.decode(isView ? new Uint8Array(input.buffer, input.byteOffset, input.byteLength) : new Uint8Array(input));
    return text.startsWith("\uFEFF") ? text.slice(1) : text;
  }
}

class TextEncoder {
  encoding = "utf-8";

  encode(text = "") {
    return Uint8Array.from(unescape(encodeURIComponent(text.toWellFormed())), (byte) => byte.charCodeAt(0));
  }
}

/** Enough for `new URL("./bark.png", import.meta.url)`. The engine resolves the dots. */
class URL {
  /** @param {string | URL} url @param {string | URL} base */
  constructor(url, base = "") {
    const isWhole = /^([a-z]+:|\/)/.test(String(url));
    this.href = isWhole ? String(url) : String(base).replace(/[^/]*$/, "") + url;
  }

  toString() {
    return this.href;
  }
}

/** Loaders make one each, but a file is read at once, so there is nothing to abort. */
class AbortController {
  signal = { aborted: false };

  abort() {
    this.signal.aborted = true;
  }
}

/**
 * As on the web, an instance of a script's class comes back as a plain object.
 * @param {any} value
 * @param {Map<object, object>} copies
 * @returns {any}
 */
function deepCopy(value, copies) {
  if (typeof value === "function" || typeof value === "symbol") throw new TypeError(`a ${typeof value} cannot be cloned`);
  if (typeof value !== "object" || value === null) return value;
  if (copies.has(value)) return copies.get(value);
  const keep = (/** @type {any} */ copy) => (copies.set(value, copy), copy);
  const inner = (/** @type {unknown} */ item) => deepCopy(item, copies);
  if (value instanceof ArrayBuffer) return keep(value.slice(0));
  if (value instanceof Date || value instanceof RegExp) return keep(Reflect.construct(value.constructor, [value]));
  if (ArrayBuffer.isView(value)) {
    const length = Reflect.get(value, "length") ?? value.byteLength;
    return keep(Reflect.construct(value.constructor, [inner(value.buffer), value.byteOffset, length]));
  }
  const copy = keep(value instanceof Map ? new Map() : value instanceof Set ? new Set() : Array.isArray(value) ? [] : {});
  if (value instanceof Map) value.forEach((item, key) => copy.set(inner(key), inner(item)));
  else if (value instanceof Set) value.forEach((item) => copy.add(inner(item)));
  else for (const key of Object.keys(value)) copy[key] = inner(value[key]);
  return copy;
}

// A run must give the same world every time.
Math.random = host.random;
Date.now = () => Math.floor(host.now());
const GameDate = new Proxy(Date, {
  construct: (target, values, subclass) => Reflect.construct(target, values.length > 0 ? values : [Date.now()], subclass),
  apply: () => new Date().toString(),
});

Object.assign(globalThis, {
  AbortController, Date: GameDate, TextDecoder, TextEncoder, URL, console,
  performance: { now: host.now },
  setTimeout: timerSetter(false), setInterval: timerSetter(true), clearTimeout: clearTimer, clearInterval: clearTimer,
  structuredClone: (/** @type {unknown} */ value) => deepCopy(value, new Map()),
  queueMicrotask: (/** @type {() => void} */ callback) => void Promise.resolve().then(() => callback()),
});
