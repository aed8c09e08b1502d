import { host } from "./host.js";

const MOST_LEVELS = 3;
const MOST_ITEMS = 100;

/**
 * One line, much as Node.js would show it.
 * @param {unknown} value
 * @returns {string}
 */
function inspect(value, level = 0) {
  if (typeof value === "string") return level === 0 ? value : JSON.stringify(value);
  if (typeof value === "function") return `[Function ${value.name}]`;
  if (typeof value !== "object" || value === null) return String(value);
  if (value instanceof Error || value instanceof RegExp) return String(value);
  if (value instanceof Date) return String(value.toJSON());

  const name = value.constructor?.name ?? "Object";
  if (level === MOST_LEVELS) return `[${name}]`;
  const isList = Array.isArray(value) || value instanceof Set || value instanceof Map ||
    (ArrayBuffer.isView(value) && Symbol.iterator in value);
  const parts = [];
  for (const item of isList ? /** @type {Iterable<any>} */ (value) : Object.entries(value)) {
    if (parts.length === MOST_ITEMS) {
      parts.push("...");
      break;
    }
    parts.push(isList ? inspect(item, level + 1) : `${item[0]}: ${inspect(item[1], level + 1)}`);
  }
  const label = name === "Object" || name === "Array" ? "" : `${name} `;
  if (isList) return `${label}[${parts.join(", ")}]`;
  return parts.length === 0 ? `${label}{}` : `${label}{ ${parts.join(", ")} }`;
}

/** @param {unknown[]} values */
function format(values) {
  if (values.length > 1 && typeof values[0] === "string") {
    values[0] = values[0].replace(/%([sdifoOc%])/g, (whole, letter) => {
      if (letter === "%") return "%";
      if (values.length === 1) return whole;
      const [value] = values.splice(1, 1);
      if (letter === "c") return "";
      return letter === "i" ? String(Math.trunc(Number(value))) : inspect(value);
    });
  }
  return values.map((value) => inspect(value)).join(" ");
}

/** @param {number} level */
function writer(level) {
  return (/** @type {unknown[]} */ ...values) => host.log(level, format(values));
}

const [debug, info, warn, error] = [0, 1, 2, 3].map(writer);

// The log has no groups, and the game's clock stands still during a call.
function ignore() {}

/** @type {Map<string, number>} */
const counts = new Map();

export const console = {
  debug, info, warn, error,
  log: info, dir: info, dirxml: info, table: info, group: info, groupCollapsed: info, trace: debug,
  clear: ignore, groupEnd: ignore, time: ignore, timeLog: ignore, timeEnd: ignore,
  count(label = "default") {
    counts.set(label, (counts.get(label) ?? 0) + 1);
    info(`${label}: ${counts.get(label)}`);
  },
  countReset(label = "default") {
    counts.delete(label);
  },
  /** @param {unknown} condition @param {unknown[]} values */
  assert(condition, ...values) {
    if (!condition) error("Assertion failed:", ...values);
  },
};
