// What a script object sees, besides standard JavaScript and three.js (`@types/three`). Check scripts with
// `"lib": ["es2024"]` and `"types": []`, since there is neither a web page nor Node.js.

declare namespace Troupe {
  /** A number with a range. A scene may give only its `value`. */
  interface Slider {
    min: number;
    max: number;
    step?: number;
    value: number;
  }

  /** A choice. A scene may give only its `value`. */
  interface DropDown<Value = string | number> {
    options: (Value | { label: string; value: Value })[];
    value: Value;
  }

  interface Vector {
    x: number;
    y: number;
    z?: number;
  }

  /** A colour is a string such as `"#ff8800"`. */
  type DataValue = number | boolean | string | Vector | Slider | DropDown;

  /** An instance of the class that a `ScriptObject` component names. It is made with no arguments. */
  interface ScriptObject {
    /** The defaults. The component's `data` overrides them before `build`, and again whenever it is edited. */
    data?: Record<string, DataValue>;
    /** Gives what becomes the entity's child. */
    build(): import("three").Object3D | Promise<import("three").Object3D>;
    /** Called in each frame while the entity is visible, with the frame's length in seconds. */
    update?(deltaTime: number): void;
    /** Called before the built nodes are detached. Their geometries, materials and textures are released for you. */
    dispose?(): void;
  }
}

interface ImportMeta {
  /** `project:///` and the module's path. */
  url: string;
}

/** Writes to the game's log. `debug` and `trace` are at the level `debug`; the rest of the first row are `info`. */
declare var console: Record<
  | "log" | "info" | "dir" | "dirxml" | "count" | "table" | "group" | "groupCollapsed" | "debug" | "trace"
  | "warn" | "error"
  | "clear" | "countReset" | "groupEnd" | "time" | "timeLog" | "timeEnd",
  (...values: unknown[]) => void
> & { assert(condition: unknown, ...values: unknown[]): void };

/** The game's clock, in milliseconds. `Date` follows it too, from 1970. */
declare var performance: { now(): number };

/** Timers follow the game's clock, and end with the object that set them. */
declare function setTimeout<Values extends unknown[]>(
  callback: (...values: Values) => void, milliseconds?: number, ...values: Values): number;
declare function setInterval<Values extends unknown[]>(
  callback: (...values: Values) => void, milliseconds?: number, ...values: Values): number;
declare function clearTimeout(id: number | undefined): void;
declare function clearInterval(id: number | undefined): void;
declare function queueMicrotask(callback: () => void): void;
declare function structuredClone<Value>(value: Value): Value;

/** UTF-8 only. */
declare class TextDecoder {
  decode(bytes?: ArrayBuffer | ArrayBufferView): string;
}

declare class TextEncoder {
  encode(text?: string): Uint8Array;
}

/** Only for naming a file beside a module: `new URL("./bark.png", import.meta.url).href`. */
declare class URL {
  constructor(url: string | URL, base?: string | URL);
  href: string;
}
