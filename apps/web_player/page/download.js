// Fetches the game's files, whatever type the server says that they have.

/**
 * @param {string} address From the page's own.
 * @param {(bytes: number) => void} [onPart] Told the size of each part as it comes.
 */
async function download(address, onPart) {
  try {
    // The server is asked whether its copy is newer, so that a new export is not mixed with an old one.
    const response = await fetch(address, { cache: "no-cache", mode: "same-origin" });
    if (!response.ok || !response.body) throw new Error(`the server answered ${response.status}`);
    const parts = [];
    for (const reader = response.body.getReader(); ; ) {
      const { done, value } = await reader.read();
      if (done) break;
      parts.push(value);
      onPart?.(value.length);
    }
    const whole = new Uint8Array(parts.reduce((sum, part) => sum + part.length, 0));
    let filled = 0;
    for (const part of parts) {
      whole.set(part, filled);
      filled += part.length;
    }
    return whole;
  } catch (error) {
    throw new Refusal("The game could not be fetched.", `${address}: ${error instanceof Error ? error.message : error}`);
  }
}

/** Shows progress meanwhile. The export has written their size into the page, as a server may compress them. */
async function downloadGame() {
  const total = Number(document.body.dataset.bytes);
  let loaded = 0;
  let hasFailed = false;
  /** @param {number} bytes */
  const onPart = (bytes) => {
    loaded = Math.min(loaded + bytes, total);
    if (!hasFailed) showProgress(`Loading… ${(loaded / 1e6).toFixed(1)} of ${(total / 1e6).toFixed(1)} MB`, loaded / total);
  };
  try {
    const [wasm, pack] = await Promise.all([download("player.wasm", onPart), download("game.pack", onPart)]);
    return { wasm, pack };
  } catch (error) {
    hasFailed = true;
    throw error;
  }
}
