// The canvas, and what is shown over it. All text goes in as text, never as markup.

/** A failure that has words for whoever plays. */
class Refusal extends Error {
  /** @param {string} message @param {string} [detail] */
  constructor(message, detail = "") {
    super(message);
    this.detail = detail;
  }
}

/** @param {string} id */
function element(id) {
  return /** @type {HTMLElement} */ (document.getElementById(id));
}

const canvas = /** @type {HTMLCanvasElement} */ (element("canvas"));
const LONGEST_ERROR_TEXT = 20_000;

element("again").onclick = () => location.reload();
element("dismiss").onclick = () => {
  element("errors").hidden = true;
  element("error-text").textContent = "";
  canvas.focus();
};

/** @param {string} status @param {number} share From 0 to 1. */
function showProgress(status, share) {
  element("status").textContent = status;
  /** @type {HTMLProgressElement} */ (element("progress")).value = share;
}

function showGame() {
  element("cover").hidden = true;
  canvas.focus();
}

/** For a game that has ended, or cannot go on. @param {string} status @param {string} [detail] */
function showEnd(status, detail = "") {
  document.exitPointerLock?.();
  element("cover").hidden = false;
  element("progress").hidden = true;
  element("status").textContent = status;
  element("detail").textContent = detail;
  element("detail").hidden = detail === "";
  element("again").hidden = location.protocol === "file:";
}

/** The game goes on behind them. @param {string} text */
function showErrors(text) {
  const shown = element("error-text").textContent ?? "";
  if (text === "" || shown.length >= LONGEST_ERROR_TEXT) return;
  element("error-text").textContent = (shown === "" ? text : `${shown}\n${text}`).slice(0, LONGEST_ERROR_TEXT);
  element("errors").hidden = false;
}

function openCanvas() {
  // The renderer smooths edges in a buffer of its own, and only copies the result here.
  const context = canvas.getContext("webgl2", {
    alpha: false,
    antialias: false,
    depth: false,
    powerPreference: "high-performance",
  });
  if (context) return context;
  throw new Refusal("This game needs WebGL 2, which this browser lacks or has switched off.");
}

/** Gives the canvas a pixel for each of the screen's. True if that changed its size. */
function fitCanvas() {
  const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((side) =>
    Math.max(Math.round(side * devicePixelRatio), 1),
  );
  if (canvas.width === width && canvas.height === height) return false;
  Object.assign(canvas, { width, height });
  return true;
}
