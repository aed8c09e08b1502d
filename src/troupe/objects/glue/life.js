// The JavaScript half of an object's life. objects/runner.cpp decides when each step is taken.

import "./globals.js";

import { Object3D } from "three";
import { Data } from "./data.js";
import { host, problem } from "./host.js";
import { cached } from "./loaders.js";
import { Timers } from "./timers.js";

const MARK = "__reluScriptObjectClass";

/** @param {Record<string, any>} exports @param {string} name @returns {new () => Troupe.ScriptObject} */
function findClass(exports, name) {
  const isClass = (/** @type {unknown} */ value) => typeof value === "function";
  const marked = Object.values(exports).map((value) => (isClass(value?.[MARK]) ? value[MARK] : value?.[MARK] && value));
  const found = [exports[name], exports.default, exports[MARK], ...marked].find(isClass);
  if (found) return /** @type {new () => Troupe.ScriptObject} */ (found);
  const others = Object.keys(exports).filter((key) => isClass(exports[key]));
  const hint = others.length > 0 ? `it exports \`${others.join("`, `")}\`` : "put `export` before `class`";
  throw problem("load", "ClassNotFound", `the module exports no class \`${name}\`, and no default one; ${hint}`);
}

/** Stands for the entity, as the parent of what was built. It asks where that is only when a script does. */
class Anchor extends Object3D {
  /** @param {bigint} entity */
  constructor(entity) {
    super();
    this.entity = entity;
  }

  updateMatrix() {
    this.matrix.fromArray(host.worldMatrix(this.entity)).decompose(this.position, this.quaternion, this.scale);
    this.matrixWorldNeedsUpdate = true;
  }
}

class Life {
  #timers = new Timers();
  /** @type {Troupe.ScriptObject | undefined} */
  #instance;
  /** @type {Data | undefined} */
  #data;
  /** @type {{built: unknown} | {error: unknown} | undefined} */
  #outcome;

  /** @param {bigint} entity */
  constructor(entity) {
    this.anchor = new Anchor(entity);
    Timers.current = this.#timers;
  }

  /** Whether any was due. */
  runTimers() {
    Timers.current = this.#timers;
    return this.#timers.pending.size > 0 && this.#timers.runDue();
  }

  /** @param {Record<string, any>} exports @param {string} className @param {Record<string, unknown>} overrides */
  build(exports, className, overrides) {
    Timers.current = this.#timers;
    const Class = findClass(exports, className);
    const instance = new Class();
    if (typeof instance.build !== "function") {
      throw problem("load", "NoBuild", `the class \`${Class.name}\` has no \`build()\``);
    }
    this.#data = new Data(instance);
    this.#data.apply(overrides);
    this.#instance = instance;
    Promise.resolve(instance.build()).then(
      (built) => (this.#outcome = { built }),
      (error) => (this.#outcome = { error }),
    );
  }

  /** Whether `build` has finished. It throws here, and not in the turn of whichever object let it go on. */
  attach() {
    if (this.#outcome === undefined) return false;
    if ("error" in this.#outcome) throw this.#outcome.error;
    const { built } = this.#outcome;
    if (!(built instanceof Object3D)) {
      const what = built === undefined || built === null ? built : `a value of type ${built.constructor?.name}`;
      throw problem("runtime", "BadBuildResult", `\`build()\` must return a THREE.Object3D, but gave ${what}`);
    }
    // A node has one parent, so one that the module made for all its objects would be taken from the last.
    const root = built.parent instanceof Anchor ? built.clone() : built;
    root.userData.__scriptObjectRoot = true;
    this.anchor.add(root);
    return true;
  }

  /** @param {Record<string, unknown>} overrides */
  setData(overrides) {
    Timers.current = this.#timers;
    this.#data?.apply(overrides);
  }

  describeData() {
    return this.#data?.describe() ?? "null";
  }

  /** Whether any of the script's code ran. @param {number} deltaTime @param {boolean} isVisible */
  turn(deltaTime, isVisible) {
    const ranTimers = this.runTimers();
    const instance = this.#instance;
    if (!isVisible || typeof instance?.update !== "function") return ranTimers;
    instance.update(deltaTime);
    return true;
  }

  dispose() {
    Timers.current = this.#timers;
    if (typeof this.#instance?.dispose === "function") this.#instance.dispose();
  }

  /** @param {{dispose(): void}[]} unheld The geometries, materials and textures that no other object has. */
  release(unheld) {
    this.#timers.clear();
    this.anchor.clear();
    for (const resource of unheld) {
      if (!cached.has(resource)) resource.dispose?.();
    }
    this.#timers.clear();
  }
}

/** @param {bigint} entity */
export function create(entity) {
  return new Life(entity);
}
