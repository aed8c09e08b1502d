// Plays the mix through Web Audio, as short buffers laid end to end. A worklet would need a secure page and, to share
// the mixer's memory, special headers.

/** As in sound_device.cpp. */
const SAMPLE_RATE = 48_000;
/** In seconds: how far ahead of the speakers the mix runs. Slow frames need more. */
const LEAST_LEAD = 0.06;
const MOST_LEAD = 0.5;

class PageSound {
  /** The player's, once it has something to play. */
  device = 0;
  /** @type {AudioContext | undefined} */
  #context;
  /** Where the next buffer starts, in frames of the context's clock. */
  #next = 0;
  #lead = LEAST_LEAD;

  /** A browser lets sound start only in a gesture, or after one. @param {AbortSignal} signal */
  listen(signal) {
    const wake = () => {
      if (typeof AudioContext === "undefined") return;
      this.#context ??= new AudioContext({ sampleRate: SAMPLE_RATE });
      if (this.#context.state !== "running") this.#context.resume().catch(() => {});
    };
    for (const type of ["keydown", "pointerdown", "pointerup"]) addEventListener(type, wake, { signal });
    if (navigator.userActivation?.hasBeenActive) wake();
  }

  /** Call it after each frame. @param {Player} player @param {number} elapsed The seconds since the last. */
  feed(player, elapsed) {
    if (this.device === 0) return;
    const context = this.#context;
    if (context?.state !== "running") {
      // Unheard, sounds still run their course, or they would all start at the first gesture.
      player._troupe_mix(this.device, Math.round(Math.min(elapsed, MOST_LEAD) * SAMPLE_RATE));
      return;
    }
    this.#lead = Math.min(Math.max(LEAST_LEAD, 2 * elapsed + 0.02, this.#lead * 0.99), MOST_LEAD);
    const now = Math.ceil(context.currentTime * SAMPLE_RATE);
    // After a gap, it starts a little ahead: a buffer that is late would overlap the next.
    if (this.#next <= now) this.#next = now + SAMPLE_RATE / 50;
    const frames = now + Math.round(this.#lead * SAMPLE_RATE) - this.#next;
    if (frames <= 0) return;

    const first = player._troupe_mix(this.device, frames) >>> 2;
    const samples = player.HEAPF32;
    const buffer = context.createBuffer(2, frames, SAMPLE_RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let frame = 0; frame < frames; frame++) channel[frame] = samples[first + 2 * frame + side];
    }
    const source = new AudioBufferSourceNode(context, { buffer });
    source.connect(context.destination);
    source.start(this.#next / SAMPLE_RATE);
    this.#next += frames;
  }
}
