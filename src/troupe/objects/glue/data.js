// Lays a component's `data` over the defaults of a class.

const AXES = ["x", "y", "z", "w"];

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
 * A scene may give only the `value` of a slider or drop-down, only some fields, or a vector as a tuple.
 * @param {unknown} standard
 * @param {unknown} given
 */
function merged(standard, given) {
  const result = copyOf(standard);
  if (!isRecord(result) || result === standard || given === null) return given;
  if (isRecord(given)) return Object.assign(result, given);
  if (Array.isArray(given) && "x" in result && given.length <= AXES.length) {
    return Object.assign(result, Object.fromEntries(given.map((part, index) => [AXES[index], part])));
  }
  if (result.isColor) return Array.isArray(given) ? result.fromArray(given) : result.set(given);
  return "value" in result ? Object.assign(result, { value: given }) : given;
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
      data[key] = merged(this.defaults[key], given);
    }
  }
}
