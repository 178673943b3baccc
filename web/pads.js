// The changes in the gamepads, in order. The other half is src/host/pads/browser.rs.
"use strict";

/* exported Pads */
class Pads {
  /** A stick at rest may lean by this much. */
  static #DEAD_ZONE = 0.25;
  /** In milliseconds. A browser sends no event for a button, and an idle game draws too seldom to look for itself. */
  static #INTERVAL = 12;

  /** @type {number[][]} Each is a pad's index, its buttons as bits or -1 once it is gone, and four axes. */
  #reports = [];
  /** @type {Map<number, number[]>} The latest report of each pad that is plugged in. */
  #known = new Map();
  #timer = 0;
  #wake;

  /** @param {() => void} wake Asks for a frame. */
  constructor(wake) {
    this.#wake = wake;
    window.addEventListener("gamepadconnected", () => this.#look());
    this.#timer = setTimeout(() => this.#look());
  }

  /** The oldest report that the game has not had. */
  take() {
    return this.#reports.shift();
  }

  /** It goes on looking for as long as there is a pad. */
  #look() {
    const now = new Map(Pads.#plugged().map((pad) => [pad.index, this.#describe(pad)]));
    const gone = [...this.#known.keys()].filter((index) => !now.has(index)).map((index) => [index, -1, 0, 0, 0, 0]);
    const changed = [...now.values()].filter((report) => `${report}` !== `${this.#known.get(report[0])}`);
    this.#known = now;
    // A hidden page draws no frames, and must not save up presses for when it is shown.
    const news = [...gone, ...changed];
    if (document.hidden) this.#reports = this.#reports.filter(([old, buttons]) => buttons < 0 || !news.some(([index]) => index === old));
    this.#reports.push(...news);
    if (news.length > 0) this.#wake();
    clearTimeout(this.#timer);
    if (now.size > 0) this.#timer = setTimeout(() => this.#look(), Pads.#INTERVAL);
  }

  /** @returns {Gamepad[]} Those whose buttons the browser knows the places of. */
  static #plugged() {
    try {
      return [...navigator.getGamepads()].flatMap((pad) => (pad?.connected && pad.mapping === "standard" ? [pad] : []));
    } catch {
      // Some browsers keep pads from a page that is in a frame, or that did not come by https.
      return [];
    }
  }

  /** @param {Gamepad} pad */
  #describe({ index, buttons, axes }) {
    const before = this.#known.get(index)?.[1] ?? 0;
    // A trigger lets go further out than it takes hold, so that a tremble is no second press.
    const bits = buttons.slice(0, 16).map(({ value }, place) => Number(value > (before & (1 << place) ? 0.3 : 0.5)) << place);
    const stick = (x = 0, y = 0) => (Math.hypot(x, y) < Pads.#DEAD_ZONE ? [0, 0] : [x, y]);
    return [index, bits.reduce((all, bit) => all | bit, 0), ...stick(axes[0], axes[1]), ...stick(axes[2], axes[3])];
  }
}
