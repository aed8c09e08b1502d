// A small synthesiser, which writes WAV files.

const RATE = 16000;

/**
 * @typedef {object} Note
 * @property {number} pitch As in MIDI: 60 is middle C, and 12 more is an octave higher.
 * @property {number} secs How long it takes to die away.
 * @property {number} [at] When it starts, in seconds.
 * @property {number} [slide] How many semitones it rises meanwhile.
 * @property {number} [edge] From 0, a pure tone, to about 4, a buzz.
 * @property {number} [gain]
 */

/**
 * The notes, mixed into 16-bit mono.
 * @param {Note[]} notes
 */
export function wav(notes) {
  const mix = new Float64Array(Math.ceil(RATE * Math.max(...notes.map(({ at = 0, secs }) => at + secs))) + 1);
  for (const { pitch, secs, at = 0, slide = 0, edge = 1, gain = 0.3 } of notes) {
    let phase = 0;
    for (let i = 0; i < secs * RATE; i++) {
      const part = i / (secs * RATE);
      phase += (2 * Math.PI * 440 * 2 ** ((pitch + slide * part - 69) / 12)) / RATE;
      // It swells for 4 ms and ends at zero, so that neither end clicks.
      const loudness = gain * Math.min(i / (0.004 * RATE), 1) * (1 - part) ** 2;
      mix[Math.floor(at * RATE) + i] += loudness * Math.sin(phase + edge * (1 - part) * Math.sin(2 * phase));
    }
  }

  const file = Buffer.alloc(44 + 2 * mix.length);
  file.write("RIFF....WAVEfmt ");
  file.writeUInt32LE(file.length - 8, 4);
  // The size of this chunk; PCM in one channel; samples and bytes a second; 2 bytes of 16 bits.
  [16, 0x1_0001, RATE, 2 * RATE, 0x10_0002].forEach((field, i) => file.writeUInt32LE(field, 16 + 4 * i));
  file.write("data", 36);
  file.writeUInt32LE(2 * mix.length, 40);
  mix.forEach((sample, i) => file.writeInt16LE(Math.round(32767 * Math.tanh(sample)), 44 + 2 * i));
  return file;
}

/**
 * One note after another.
 * @param {number[]} pitches
 * @param {number} step The seconds between them.
 * @param {Omit<Note, "pitch">} voice
 * @returns {Note[]}
 */
export function melody(pitches, step, voice) {
  return pitches.map((pitch, i) => ({ ...voice, pitch, at: i * step }));
}
