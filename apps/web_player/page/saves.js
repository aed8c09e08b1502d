// Carries saved data between the player's file, which is in memory, and localStorage.

const SAVED_FOLDER = "/saved";
const SAVED_FILE = `${SAVED_FOLDER}/saved.ron`;
const SAVED_KEY = `troupe:${document.body.dataset.name}`;

/** Before the game loads. @param {Player} player */
function restoreSavedData({ FS }) {
  FS.mkdir(SAVED_FOLDER);
  try {
    const text = localStorage.getItem(SAVED_KEY);
    if (text !== null) FS.writeFile(SAVED_FILE, text);
  } catch {
    // A store that refuses is reported when the game first saves.
  }
}

/** The file's text, if there is one. The player writes it again at each change. @param {Player} player */
function takeSavedData({ FS }) {
  if (!FS.readdir(SAVED_FOLDER).includes("saved.ron")) return undefined;
  const text = FS.readFile(SAVED_FILE, { encoding: "utf8" });
  FS.unlink(SAVED_FILE);
  return text;
}

/** After each frame. Gives why the browser would not keep what has changed, or nothing. @param {Player} player */
function keepSavedData(player) {
  const text = takeSavedData(player);
  try {
    if (text !== undefined) localStorage.setItem(SAVED_KEY, text);
    return undefined;
  } catch (error) {
    const isFull = error instanceof DOMException && error.name === "QuotaExceededError";
    return `the browser's storage is ${isFull ? "full" : "closed to this page"}, so it lasts only until the page closes`;
  }
}
