import { host, problem } from "./host.js";

/** So that sixty frames of 1/60 s reach one second. */
const SLACK_MS = 1e-3;

/** @typedef {{due: number, period: number | undefined, call: () => void}} Timer */

/** Every pending timer, with its owner. @type {Map<number, Timers>} */
const owners = new Map();
let lastId = 0;

/** The timers of one object, on the game's clock. */
export class Timers {
  /** Those of the object whose turn it is. */
  static current = new Timers();

  /** @type {Map<number, Timer>} */
  pending = new Map();

  /** Those that the callbacks set wait for the next call. */
  runDue() {
    const now = host.now();
    const due = [...this.pending].filter(([, timer]) => timer.due <= now + SLACK_MS);
    for (const [id, timer] of due.sort(([, a], [, b]) => a.due - b.due)) {
      if (!this.pending.has(id)) continue;
      if (timer.period === undefined) clearTimer(id);
      else timer.due = Math.max(timer.due + timer.period, now);
      timer.call();
    }
    return due.length > 0;
  }

  clear() {
    for (const id of this.pending.keys()) clearTimer(id);
  }
}

/** @param {number} id */
export function clearTimer(id) {
  owners.get(id)?.pending.delete(id);
  owners.delete(id);
}

/** @param {boolean} repeats */
export function timerSetter(repeats) {
  return (/** @type {Function} */ callback, delay = 0, /** @type {unknown[]} */ ...values) => {
    if (typeof callback !== "function") throw new TypeError("a timer needs a function to call");
    const { pending } = Timers.current;
    if (pending.size >= host.timerLimit()) {
      const message = `the timers of one object passed the limit of ${pending.size} (the setting \`limits.timers\`)`;
      throw problem("runtime", "TimerLimit", message);
    }
    const wait = Math.max(Number(delay) || 0, 0);
    pending.set(++lastId, { due: host.now() + wait, period: repeats ? wait : undefined, call: () => callback(...values) });
    owners.set(lastId, Timers.current);
    return lastId;
  };
}
