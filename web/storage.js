// Local storage, which may be full or refused. The changes of a frame go in all together or not at all, so what is
// stored is always a state that the game was once in. Until they go in they are kept here, and the game reads them.
"use strict";

class Shelf {
  /** By key; null is a removal. */
  #waiting = new Map();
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
    this.#waiting.set(key, value);
    if (!this.#isDue) queueMicrotask(() => this.commit());
    this.#isDue = true;
  }

  commit() {
    this.#isDue = false;
    const storage = Shelf.#open();
    if (!storage) return this.#onTrouble("refused");
    const before = new Map([...this.#waiting.keys()].map((key) => [key, storage.getItem(key)]));
    try {
      Shelf.#put(storage, this.#waiting);
    } catch (error) {
      // It fitted a moment ago.
      Shelf.#put(storage, before);
      return this.#onTrouble(error.name === "QuotaExceededError" ? "full" : "refused");
    }
    this.#waiting.clear();
    this.#onTrouble(null);
  }

  /** The old values go first, to make room. */
  static #put(storage, entries) {
    for (const key of entries.keys()) storage.removeItem(key);
    for (const [key, value] of entries) if (value !== null) storage.setItem(key, value);
  }

  static #open() {
    try {
      return window.localStorage;
    } catch {
      return null;
    }
  }
}
