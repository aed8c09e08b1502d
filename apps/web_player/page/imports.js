// The functions of page.hpp, as a library for Emscripten's linker. An address past 2 GiB arrives negative.

addToLibrary({
  /** @param {number} size */
  page_size: (size) => HEAPU32.set([Module.page.canvas.width, Module.page.canvas.height], size >>> 2),

  page_next_event__deps: ["$stringToUTF8"],
  /** @param {number} kind @param {number} name @param {number} numbers */
  page_next_event: (kind, name, numbers) => {
    const event = Module.page.nextEvent();
    if (!event) return false;
    const [itsKind, itsName, ...itsNumbers] = event;
    stringToUTF8(itsKind, kind >>> 0, 32);
    stringToUTF8(itsName, name >>> 0, 32);
    HEAPF64.set(itsNumbers, numbers >>> 3);
    return true;
  },

  /** @param {number} captured */
  page_capture_pointer: (captured) => Module.page.capturePointer(captured !== 0),

  page_is_full_screen: () => Boolean(document.fullscreenElement),

  /** @param {number} full */
  page_set_full_screen: (full) => {
    // A browser may refuse, and the game then goes on as it is.
    (full ? document.documentElement.requestFullscreen?.() : document.exitFullscreen())?.catch(() => {});
  },

  /** @param {number} device */
  page_open_sound: (device) => Module.page.openSound(device),
});
