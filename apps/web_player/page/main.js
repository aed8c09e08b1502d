// Starts the player, and gives it a frame for each of the browser's.

class PageGame {
  #flags = new URLSearchParams(location.search);
  #input = new PageInput();
  #sound = new PageSound();
  #listening = new AbortController();
  /** @type {Player | undefined} */
  #player;
  #game = 0;

  async start() {
    if (location.protocol === "file:") {
      throw new Refusal(
        "A browser cannot start this game from a file. Serve its folder, and open the address that the server gives:",
        "python3 -m http.server --bind 127.0.0.1",
      );
    }
    if (typeof createPlayer === "undefined") throw new Refusal("The game could not be fetched.", "player.js is missing");
    const context = openCanvas();
    if (!this.#flags.has("headless")) this.#sound.listen(this.#listening.signal);
    const { wasm, pack } = await downloadGame();
    showProgress("Starting…", 1);
    const player = await this.#instantiate(createPlayer, wasm);
    this.#player = player;
    player.GL.makeContextCurrent(player.GL.registerContext(context, { majorVersion: 2 }));
    player.FS.writeFile("/game.pack", pack);
    restoreSavedData(player);

    this.#game = player._troupe_create();
    const inputFile = this.#flags.get("input");
    if (inputFile !== null) player.FS.writeFile("/input.json", await download(inputFile));
    for (const [name, value] of this.#flags) {
      const refused = this.#call("set_flag", name, name === "input" ? "/input.json" : value);
      if (refused) throw new Refusal("The game could not be started.", refused);
    }
    fitCanvas();
    const failure = this.#call("load");
    if (failure) throw new Refusal("The game could not be started.", failure);
    takeSavedData(player);
    if (!this.#flags.has("headless")) this.#input.listen(this.#listening.signal);
    showGame();
    return player;
  }

  /** Until the game quits or has run its frames. @param {Player} player */
  async play(player) {
    const isHeadless = this.#flags.has("headless");
    let last = NaN;
    for (let isRunning = true; isRunning; ) {
      // A page that is not seen gets no animation frames, and a headless run must go on.
      /** @type {number} */
      const now = await new Promise((wake) => (isHeadless ? setTimeout(wake, 0, 0) : requestAnimationFrame(wake)));
      const elapsed = Number.isNaN(last) ? 1 / 60 : (now - last) / 1000;
      last = now;
      if (canvas.getContext("webgl2")?.isContextLost()) throw new Refusal("The browser has taken the graphics card away.");
      fitCanvas();
      if (!isHeadless) this.#input.readGamepads();
      isRunning = player._troupe_advance(this.#game, elapsed) !== 0;
      this.#sound.feed(player, elapsed);
      const unsaved = keepSavedData(player);
      if (unsaved) this.#call("report_unsaved", unsaved);
      showErrors(this.#call("take_errors"));
    }
    this.#listening.abort();
    // Whoever asked for a number of frames wants to see the last.
    if (!this.#flags.has("frames")) showEnd("The game has ended.");
    addEventListener("resize", () => fitCanvas() && player._troupe_advance(this.#game, 0));
  }

  /** @returns {object} */
  report() {
    return JSON.parse(this.#call("report"));
  }

  /** Says on the page why the game cannot go on, and gives that as an error. @param {unknown} error */
  fail(error) {
    this.#listening.abort();
    let detail = error instanceof Refusal ? error.detail : String(error);
    if (this.#player && !(error instanceof Error)) detail = this.#player.getExceptionMessage(error).join(": ");
    if (detail.startsWith("std::bad_alloc")) detail = "It needs more memory than the browser will give it.";
    const status = error instanceof Refusal ? error.message : "The game has stopped.";
    showEnd(status, detail);
    return new Error(`${status} ${detail}`.trim(), { cause: error });
  }

  /** @param {NonNullable<typeof createPlayer>} create @param {BufferSource} wasm @returns {Promise<Player>} */
  #instantiate(create, wasm) {
    const page = {
      canvas,
      nextEvent: () => this.#input.events.shift(),
      /** @param {boolean} captured */
      capturePointer: (captured) => this.#input.capturePointer(captured),
      /** @param {number} device */
      openSound: (device) => void (this.#sound.device = device),
    };
    return new Promise((resolve, reject) => {
      /** @param {unknown} error */
      const refuse = (error) =>
        reject(new Refusal("This browser cannot run the game: it is too old, or player.wasm is damaged.", String(error)));
      if (typeof WebAssembly === "undefined") return refuse("It has no WebAssembly.");
      create({
        page,
        instantiateWasm(imports, done) {
          WebAssembly.instantiate(wasm, imports).then(({ instance }) => done(instance), refuse);
          return {};
        },
      }).then(resolve, reject);
    });
  }

  /** One of exports.cpp that takes texts and gives one. @param {string} name @param {string[]} texts */
  #call(name, ...texts) {
    if (!this.#player) throw new Error("The game has not started.");
    return this.#player.ccall(`troupe_${name}`, "string", ["number", ...texts.map(() => "string")], [this.#game, ...texts]);
  }
}

{
  const game = new PageGame();
  /** @param {unknown} error @returns {never} */
  const fail = (error) => {
    throw game.fail(error);
  };
  const loaded = game.start().catch(fail);
  const started = loaded.then(() => {});
  const played = loaded.then((player) => game.play(player).catch(fail));
  // The page has said what went wrong. Only those who wait for these need be told again.
  started.catch(() => {});
  played.catch((error) => console.error(error));
  window.troupe = {
    started,
    // A report can be large, so none is made unless it is asked for.
    get finished() {
      return played.then(() => game.report());
    },
    report: () => loaded.then(() => game.report()),
  };
}
