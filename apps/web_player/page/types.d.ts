/** What a person did, for window.cpp. Places and motions are in the canvas's pixels. */
type PageEvent =
  | [kind: "button" | "axis", name: string, value: number, pad: number]
  | [kind: "move", name: "", x: number, y: number, dx: number, dy: number]
  | [kind: "wheel", name: "", right: number, away: number]
  | [kind: "plug", name: "", connected: number, pad: number]
  | [kind: "focus", name: "", gained: number];

/** What the player asks of the page; see page.hpp. */
interface PageServices {
  canvas: HTMLCanvasElement;
  nextEvent(): PageEvent | undefined;
  capturePointer(captured: boolean): void;
  openSound(device: number): void;
}

/** Emscripten's module, with the functions of exports.cpp. */
interface Player {
  HEAPF32: Float32Array;
  FS: {
    mkdir(path: string): void;
    writeFile(path: string, content: string | Uint8Array): void;
    readFile(path: string, options: { encoding: "utf8" }): string;
    readdir(path: string): string[];
    unlink(path: string): void;
  };
  GL: {
    registerContext(context: WebGL2RenderingContext, attributes: object): number;
    makeContextCurrent(handle: number): void;
  };
  ccall(name: string, result: "string", types: string[], values: (number | string)[]): string;
  getExceptionMessage(exception: unknown): [type: string, message: string];
  _troupe_create(): number;
  _troupe_advance(game: number, elapsed: number): number;
  _troupe_mix(device: number, frames: number): number;
}

/** From player.js, unless that could not be fetched. */
declare const createPlayer:
  | ((settings: {
      page: PageServices;
      instantiateWasm(imports: WebAssembly.Imports, done: (instance: WebAssembly.Instance) => void): object;
    }) => Promise<Player>)
  | undefined;

interface Window {
  /** For tests and agents; see docs/web.md. */
  troupe: { started: Promise<void>; finished: Promise<object>; report(): Promise<object> };
}

// What imports.js sees once Emscripten has copied its functions into player.js.
declare function addToLibrary(library: Record<string, unknown>): void;
declare function stringToUTF8(text: string, address: number, room: number): void;
declare const Module: { page: PageServices };
declare const HEAPU32: Uint32Array;
declare const HEAPF64: Float64Array;
