// The keyboard, the mouse, touch and gamepads, as a queue of events for the player.

/** By their bits in `PointerEvent.buttons`. */
const MOUSE_BUTTONS = ["left", "right", "middle", "back", "forward"];
/** In the order of the standard mapping. */
const PAD_BUTTONS = "south east west north l1 r1 l2 r2 select start l3 r3 dpad_up dpad_down dpad_left dpad_right".split(" ");
/** As on the desktop. */
const DEAD_ZONE = 0.15;
/** What one step of a wheel gives in each `deltaMode`. */
const WHEEL_STEP = [100, 3, 1];

class PageInput {
  /** @type {PageEvent[]} */
  events = [];
  #wantsPointer = false;
  #buttons = 0;
  /** What the player was last told of each gamepad. @type {Map<number, Map<string, number>>} */
  #pads = new Map();

  /** Listens until `signal` aborts. @param {AbortSignal} signal */
  listen(signal) {
    const options = { signal, passive: false };
    addEventListener("keydown", (event) => this.#key(event, 1), options);
    addEventListener("keyup", (event) => this.#key(event, 0), options);
    for (const type of /** @type {const} */ (["pointerdown", "pointermove", "pointerup", "pointercancel"])) {
      canvas.addEventListener(type, (event) => this.#pointer(event), options);
    }
    canvas.addEventListener("wheel", (event) => this.#wheel(event), options);
    canvas.addEventListener("contextmenu", (event) => event.preventDefault(), options);
    addEventListener("focus", () => this.events.push(["focus", "", 1]), options);
    addEventListener("blur", () => this.#blur(), options);
  }

  /** A browser grants it only soon after a click or a key, and takes it back on Escape. @param {boolean} wanted */
  capturePointer(wanted) {
    if (wanted === this.#wantsPointer) return;
    this.#wantsPointer = wanted;
    if (wanted) this.#lockPointer();
    else document.exitPointerLock?.();
  }

  /** Gamepads send no events, so call this before each frame. */
  readGamepads() {
    /** @type {(Gamepad | null)[]} */
    let pads = [];
    try {
      pads = navigator.getGamepads();
    } catch {
      // A page that is not secure, or is framed without leave, has none.
    }
    for (const slot of this.#pads.keys()) {
      if (!pads[slot] && this.#pads.delete(slot)) this.events.push(["plug", "", 0, slot]);
    }
    for (const pad of pads) if (pad?.mapping === "standard") this.#readGamepad(pad);
  }

  /** @param {Gamepad} pad */
  #readGamepad({ index: slot, buttons, axes }) {
    if (!this.#pads.has(slot)) this.events.push(["plug", "", 1, slot]);
    const told = this.#pads.get(slot) ?? new Map();
    this.#pads.set(slot, told);
    /** @param {"button" | "axis"} kind @param {string} name @param {number} value */
    const tell = (kind, name, value) => {
      if (value !== (told.get(name) ?? 0)) this.events.push([kind, `gamepad_${name}`, value, slot]);
      told.set(name, value);
    };
    PAD_BUTTONS.forEach((name, at) => tell("button", name, buttons[at]?.value >= 0.5 ? 1 : 0));
    ["left", "right"].forEach((side, at) => {
      const [right = 0, down = 0] = axes.slice(2 * at);
      const length = Math.hypot(right, down);
      const gain = length <= DEAD_ZONE ? 0 : (Math.min(length, 1) - DEAD_ZONE) / (1 - DEAD_ZONE) / length;
      tell("axis", `${side}_x`, 0 + right * gain);
      tell("axis", `${side}_y`, 0 - down * gain);
      tell("axis", `${side}_trigger`, buttons[6 + at]?.value ?? 0);
    });
  }

  #lockPointer() {
    Promise.resolve(canvas.requestPointerLock?.()).catch(() => {});
  }

  #blur() {
    this.#buttons = 0;
    for (const told of this.#pads.values()) told.clear();
    this.events.push(["focus", "", 0]);
  }

  /** @param {KeyboardEvent} event @param {number} down */
  #key(event, down) {
    if (event.code === "F11" || (down && event.target instanceof HTMLButtonElement)) return;
    if (!event.repeat) this.events.push(["button", event.code, down, 0]);
    // Space must not scroll a page that frames the game, but the browser keeps its own shortcuts.
    if (!event.ctrlKey && !event.metaKey && !/^F\d/.test(event.code)) event.preventDefault();
  }

  /** The first finger counts as the left button. @param {PointerEvent} event */
  #pointer(event) {
    if (!event.isPrimary) return;
    if (event.type === "pointerdown" && !document.pointerLockElement) {
      canvas.setPointerCapture(event.pointerId);
      if (this.#wantsPointer) this.#lockPointer();
    }
    if (event.type !== "pointercancel") {
      const zoom = canvas.width / canvas.clientWidth;
      // Looking around must feel the same on a screen of any density.
      const pace = this.#wantsPointer ? 1 : zoom;
      const { clientX, clientY, movementX, movementY } = event;
      this.events.push(["move", "", clientX * zoom, clientY * zoom, movementX * pace, movementY * pace]);
    }
    // A second button comes as a move, so the bits are compared.
    MOUSE_BUTTONS.forEach((name, bit) => {
      const down = (event.buttons >> bit) & 1;
      if (down !== ((this.#buttons >> bit) & 1)) this.events.push(["button", `mouse_${name}`, down, 0]);
    });
    this.#buttons = event.buttons;
  }

  /** @param {WheelEvent} event */
  #wheel(event) {
    if (event.ctrlKey) return;
    event.preventDefault();
    const step = WHEEL_STEP[event.deltaMode];
    this.events.push(["wheel", "", event.deltaX / step, -event.deltaY / step]);
  }
}
