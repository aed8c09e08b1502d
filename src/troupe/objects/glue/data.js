// Lays a component's `data` over the defaults of a class.

import { Color } from "three";
import { host } from "./host.js";

const AXES = ["x", "y", "z", "w"];

/** @param {unknown} value */
function isHexColor(value) {
  return typeof value === "string" && /^#([0-9a-f]{3}){1,2}$/i.test(value);
}

/** @param {unknown} value @returns {value is Record<string, any>} */
function isRecord(value) {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}

/**
 * Copies arrays and plain objects, however deep, and whatever can `clone` itself and is as small as a vector or colour.
 * @param {any} value
 * @param {Map<object, object>} copies
 * @returns {any}
 */
function copyOf(value, copies = new Map()) {
  if (typeof value !== "object" || value === null) return value;
  if (value.isColor || value.isVector2 || value.isVector3 || value.isVector4) return value.clone();
  const prototype = Object.getPrototypeOf(value);
  if (!Array.isArray(value) && prototype !== Object.prototype && prototype !== null) return value;
  if (copies.has(value)) return copies.get(value);
  /** @type {any} */
  const copy = Array.isArray(value) ? [] : {};
  copies.set(value, copy);
  for (const key of Object.keys(value)) copy[key] = copyOf(value[key], copies);
  return copy;
}

/**
 * Scenes and other scripts write a colour as `(r, g, b, a)` or `{r, g, b, a}`, in sRGB from 0 to 1, or as `0xrrggbb`.
 * @param {unknown} given
 * @returns {unknown} What is none of those comes back as it is.
 */
function asHexColor(given) {
  const hex = (/** @type {number} */ bits) => `#${bits.toString(16).padStart(6, "0")}`;
  if (typeof given === "number") return given === (given & 0xffffff) ? hex(given) : given;
  const parts = isRecord(given) ? [given.r, given.g, given.b] : Array.isArray(given) ? given.slice(0, 3) : [];
  if (parts.length < 3 || !parts.every(Number.isFinite)) return given;
  return hex(parts.reduce((bits, part) => bits * 256 + Math.round(Math.min(Math.max(part, 0), 1) * 255), 0));
}

/**
 * A scene may give only the `value` of a slider or drop-down, only some fields, or a vector as a tuple.
 * @param {unknown} standard
 * @param {unknown} given
 */
function merged(standard, given) {
  if (isHexColor(standard)) return asHexColor(given);
  const result = copyOf(standard);
  if (result?.isColor && given !== null) return result.set(asHexColor(given));
  if (!isRecord(result) || result === standard || given === null) return given;
  if (isRecord(given)) return Object.assign(result, given);
  if (Array.isArray(given) && "x" in result && given.length <= AXES.length) {
    return Object.assign(result, Object.fromEntries(given.map((part, index) => [AXES[index], part])));
  }
  return "value" in result ? Object.assign(result, { value: given }) : given;
}

/** @param {unknown} value */
function kindOf(value) {
  return Array.isArray(value) ? "a list" : isRecord(value) ? "an object" : `a ${typeof value}`;
}

/**
 * Why an override looks like a slip, if it does. It is applied all the same, since a class may read anything.
 * @param {Record<string, any>} defaults
 * @param {string} key
 * @param {any} value Merged with its default.
 */
function doubtOf(defaults, key, value) {
  const standard = defaults[key];
  if (!(key in defaults)) {
    const names = Object.keys(defaults);
    return names.length > 0 ? `is not in the class's \`data\`, which has \`${names.join("`, `")}\`` : undefined;
  }
  if (standard === null || standard === undefined || value === null) return undefined;
  if (typeof standard === "number" && isHexColor(value)) return undefined;
  if (kindOf(value) !== kindOf(standard)) return `is ${kindOf(value)}, but its default is ${kindOf(standard)}`;
  if (!Array.isArray(value.options)) return undefined;
  const isOffered = value.options.some((/** @type {any} */ option) => (option?.value ?? option) === value.value);
  return isOffered ? undefined : `is ${JSON.stringify(value.value)}, which is none of its \`options\``;
}

/**
 * As much of a value as JSON can show, within bounds. It runs no getter, so looking changes nothing.
 * @param {any} value
 * @param {{left: number}} allowance
 * @returns {unknown}
 */
function plainOf(value, allowance, depth = 0) {
  if (typeof value === "string") return value.slice(0, 4096);
  if (typeof value === "boolean" || Number.isFinite(value)) return value;
  if (typeof value !== "object" || value === null || depth > 4 || ArrayBuffer.isView(value)) return null;
  if (value instanceof Color) return `#${value.getHexString()}`;
  /** @type {any} */
  const plain = Array.isArray(value) ? [] : {};
  const keys = Array.isArray(value) ? value.keys() : Object.keys(value);
  for (const key of keys) {
    if (allowance.left-- <= 0) break;
    plain[key] = plainOf(Object.getOwnPropertyDescriptor(value, key)?.value, allowance, depth + 1);
  }
  return plain;
}

export class Data {
  /** What each override was when it was last applied, as JSON. @type {Map<string, string>} */
  #applied = new Map();

  /**
   * The instance gets a copy, since its `data` may be a constant that others have too.
   * @param {{data?: any}} instance
   */
  constructor(instance) {
    this.instance = instance;
    this.defaults = copyOf(instance.data ?? Reflect.get(instance.constructor, "data") ?? {});
    const value = copyOf(this.defaults);
    if (!Reflect.set(instance, "data", value)) Reflect.defineProperty(instance, "data", { value, writable: true });
  }

  /** The instance's values now, as JSON. */
  describe() {
    return JSON.stringify(plainOf(this.instance.data, { left: 2000 }));
  }

  /**
   * Writes only the values whose override is new, different or gone, so that the script's own edits last.
   * @param {Record<string, unknown>} overrides
   */
  apply(overrides) {
    const { data } = this.instance;
    for (const key of this.#applied.keys()) {
      if (Object.hasOwn(overrides, key)) continue;
      this.#applied.delete(key);
      if (Object.hasOwn(this.defaults, key)) data[key] = copyOf(this.defaults[key]);
      else delete data[key];
    }
    for (const [key, given] of Object.entries(overrides)) {
      const text = JSON.stringify(given);
      if (this.#applied.get(key) === text) continue;
      this.#applied.set(key, text);
      const value = merged(this.defaults[key], given);
      const doubt = doubtOf(this.defaults, key, value);
      if (doubt) host.warnOnce(`\`data.${key}\` ${doubt}`);
      data[key] = value;
    }
  }
}
