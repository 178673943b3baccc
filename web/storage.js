// Local storage, which may be full or refused. The changes of a frame go in all together or not at all, so what is
// stored is always a state that the game was once in. Until they go in they are kept here, and the game reads them.
"use strict";

class Shelf {
  /** By key; null is a removal. */
  #waiting = new Map();
  /** What was stored under each of those keys when its first change came. */
  #seen = new Map();
  #isDue = false;
  #onTrouble;

  /** `onTrouble` is told after each try: "full", "refused", or null if all is stored. */
  constructor(onTrouble) {
    this.#onTrouble = onTrouble;
  }

  get isBehind() {
    return this.#waiting.size > 0;
  }

  get(key) {
    return this.#waiting.has(key) ? this.#waiting.get(key) : (Shelf.#open()?.getItem(key) ?? null);
  }

  keys() {
    const all = new Set([...Object.keys(Shelf.#open() ?? {}), ...this.#waiting.keys()]);
    return [...all].filter((key) => this.#waiting.get(key) !== null);
  }

  set(key, value) {
    if (!this.#waiting.has(key)) this.#seen.set(key, this.get(key));
    this.#waiting.set(key, value);
    if (!this.#isDue) queueMicrotask(() => this.commit());
    this.#isDue = true;
  }

  commit() {
    this.#isDue = false;
    const storage = Shelf.#open();
    if (!storage) return this.#onTrouble("refused");
    try {
      Shelf.#put(storage, this.#changes(storage));
    } catch (error) {
      return this.#onTrouble(error.name === "QuotaExceededError" ? "full" : "refused");
    }
    this.#waiting.clear();
    this.#seen.clear();
    this.#onTrouble(null);
  }

  /** What is waiting, but so that nothing is lost that another tab has stored meanwhile. */
  #changes(storage) {
    return [...this.#waiting].flatMap(([key, value]) => {
      const theirs = storage.getItem(key);
      if (theirs === null || theirs === this.#seen.get(key) || key.endsWith(".bak")) return [[key, value]];
      if (value === null) return [];
      let number = 1;
      while (this.get(`${key}.aside${number}`) !== null) number++;
      return [[key, value], [`${key}.aside${number}`, theirs]];
    });
  }

  /** Those that make room go first. If one fails, the rest are taken back, through states that have just fitted. */
  static #put(storage, changes) {
    const write = (key, value) => (value === null ? storage.removeItem(key) : storage.setItem(key, value));
    const size = (key, value) => (value === null ? 0 : key.length + value.length);
    const growth = ([key, value]) => size(key, value) - size(key, storage.getItem(key));
    const undo = [];
    try {
      for (const [key, value] of changes.sort((one, other) => growth(one) - growth(other))) {
        const old = storage.getItem(key);
        write(key, value);
        undo.unshift([key, old]);
      }
    } catch (error) {
      for (const [key, old] of undo) write(key, old);
      throw error;
    }
  }

  static #open() {
    try {
      return window.localStorage;
    } catch {
      return null;
    }
  }
}
