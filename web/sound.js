// The game's effects and music, through Web Audio. The other half is src/sound/output/browser.rs.
"use strict";

/* exported Speaker */
class Speaker {
  /** The game's own rate. At any other, each slice of music would be resampled alone, and click where it joins the next. */
  static #RATE = 44_100;
  /** In seconds: how much music is kept queued, which must outlast a slow frame, and how soon new music can start. */
  static #AHEAD = 0.6;
  static #SOON = 0.05;

  #context = new AudioContext({ sampleRate: Speaker.#RATE });
  #music = new GainNode(this.#context, { gain: 0 });
  /** The sample at which the queued music runs out. */
  #end = 0;
  #isWoken = false;
  /** @type {Map<number, {buffer: AudioBuffer, playing?: AudioBufferSourceNode}>} */
  #effects = new Map();

  constructor() {
    this.#music.connect(this.#context.destination);
  }

  /** For the tests. */
  get report() {
    const played = [...this.#effects.values()].filter(({ playing }) => playing).length;
    return { state: this.#context.state, kept: this.#effects.size, played, hasMusic: this.#end > 0 };
  }

  /** Browsers allow sound only after a click or a key. */
  wake() {
    this.#isWoken = true;
    this.#context.resume().catch(() => {});
  }

  /**
   * @param {number} effect
   * @param {Float32Array} samples
   */
  keepEffect(effect, samples) {
    const buffer = this.#context.createBuffer(1, samples.length, Speaker.#RATE);
    buffer.getChannelData(0).set(samples);
    this.#effects.set(effect, { buffer });
  }

  /**
   * @param {number} effect
   * @param {number} gain
   */
  playEffect(effect, gain) {
    const kept = this.#effects.get(effect);
    // What is started too early would all be heard at once with the first click.
    if (!kept || !(this.#isWoken || this.#context.state === "running")) return;
    // Copies of one clip would add up and distort.
    kept.playing?.stop();
    kept.playing = new AudioBufferSourceNode(this.#context, { buffer: kept.buffer });
    kept.playing.connect(new GainNode(this.#context, { gain })).connect(this.#context.destination);
    kept.playing.start();
  }

  /** How many frames of music there is room for. */
  musicWanted() {
    if (this.#context.state !== "running") return 0;
    const now = this.#context.currentTime * Speaker.#RATE;
    return Math.max(0, Speaker.#AHEAD * Speaker.#RATE - Math.max(0, this.#end - now));
  }

  /**
   * @param {Float32Array} samples For the left and the right by turns.
   * @param {number} volume For all that is queued.
   */
  queueMusic(samples, volume) {
    const [now, length] = [this.#context.currentTime, samples.length / 2];
    const buffer = this.#context.createBuffer(2, length, Speaker.#RATE);
    for (const side of [0, 1]) {
      const channel = buffer.getChannelData(side);
      for (let index = 0; index < length; index++) channel[index] = samples[2 * index + side];
    }
    const start = Math.max(this.#end, Math.ceil((now + Speaker.#SOON) * Speaker.#RATE));
    const slice = new AudioBufferSourceNode(this.#context, { buffer });
    slice.connect(this.#music);
    slice.start(start / Speaker.#RATE);
    this.#end = start + length;
    // A hidden tab gets no frames, so unless more is queued in time the music fades, and is not cut off.
    this.#music.gain.cancelScheduledValues(now).setTargetAtTime(volume, now, 0.02);
    this.#music.gain.setTargetAtTime(0, this.#end / Speaker.#RATE - Speaker.#SOON, 0.01);
  }
}
