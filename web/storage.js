// The game's files, in IndexedDB. The game cannot wait for an answer, so all of them are held in memory too. The changes
// of a frame go in all together or not at all, so what is stored is always a state that the game was once in.
"use strict";

/** @typedef {"full" | "refused" | null} Trouble */
/** @typedef {Map<string, string | null>} Changes By key; null is a removal. */

/* exported Shelf */
class Shelf {
  static #NAME = "wizard-arena";
  static #TABLE = "files";

  /** @type {IDBDatabase | null} */
  #database = null;
  /** @type {Map<string, string>} As the database has them. */
  #stored = new Map();
  /** @type {Changes} */
  #waiting = new Map();
  /** @type {Changes} What was stored under each of those keys when its first change came. */
  #seen = new Map();
  #isDue = false;
  #isWriting = false;
  #otherTabs = new BroadcastChannel(Shelf.#NAME);
  #onTrouble;
  /** How many times another tab has changed a mod. */
  revision = 0;

  /** @param {(trouble: Trouble) => void} onTrouble It is told after each try, with null if all is stored. */
  constructor(onTrouble) {
    this.#onTrouble = onTrouble;
    this.#otherTabs.onmessage = (/** @type {MessageEvent<Changes>} */ { data }) => {
      this.#remember(data);
      if ([...data.keys()].some((key) => key.startsWith(`${Shelf.#NAME}/mods/`))) this.revision++;
      // It may have made room.
      this.commit();
    };
  }

  /** Reads all that is stored. If the browser refuses, the game plays on from memory. */
  async open() {
    const older = Shelf.#olderFiles();
    try {
      const opening = indexedDB.open(Shelf.#NAME, 1);
      opening.onupgradeneeded = () => opening.result.createObjectStore(Shelf.#TABLE);
      const database = await Shelf.#answer(opening);
      const table = database.transaction(Shelf.#TABLE).objectStore(Shelf.#TABLE);
      const [keys, values] = await Promise.all([Shelf.#answer(table.getAllKeys()), Shelf.#answer(table.getAll())]);
      keys.forEach((key, index) => this.#stored.set(String(key), values[index]));
      this.#database = database;
    } catch {
      older.forEach(([key, value]) => this.#stored.set(key, value));
      return;
    }
    // As if nothing had been seen under their keys, so that a file that is in their way is set aside.
    for (const [key, value] of older) {
      this.#waiting.set(key, value);
      this.#seen.set(key, null);
    }
    await this.commit();
  }

  get isBehind() {
    return this.#waiting.size > 0;
  }

  /** @param {string} key */
  get(key) {
    return (this.#waiting.has(key) ? this.#waiting.get(key) : this.#stored.get(key)) ?? null;
  }

  keys() {
    return [...new Set([...this.#stored.keys(), ...this.#waiting.keys()])].filter((key) => this.get(key) !== null);
  }

  /**
   * @param {string} key
   * @param {string | null} value
   */
  set(key, value) {
    if (!this.#waiting.has(key)) this.#seen.set(key, this.get(key));
    this.#waiting.set(key, value);
    if (!this.#isDue) queueMicrotask(() => this.commit());
    this.#isDue = true;
  }

  /** Stores what is waiting, and what comes meanwhile, until the browser refuses some. */
  async commit() {
    this.#isDue = false;
    if (this.#isWriting) return;
    this.#isWriting = true;
    /** @type {Trouble} */
    let trouble = null;
    while (this.isBehind && !trouble) {
      const changes = new Map(this.#waiting);
      try {
        this.#settle(changes, await this.#write(changes));
      } catch (error) {
        trouble = error instanceof DOMException && error.name === "QuotaExceededError" ? "full" : "refused";
      }
      this.#onTrouble(trouble);
    }
    this.#isWriting = false;
  }

  /**
   * In one transaction, and so that nothing is lost that another tab has stored meanwhile.
   * @param {Changes} changes
   * @returns {Promise<Changes>} What was in fact written.
   */
  #write(changes) {
    return new Promise((done, fail) => {
      if (!this.#database) return fail(new Error("there is no database"));
      const transaction = this.#database.transaction(Shelf.#TABLE, "readwrite");
      /** @type {Changes} */
      const written = new Map();
      const table = transaction.objectStore(Shelf.#TABLE);
      const put = (/** @type {string} */ key, /** @type {string | null} */ value) => {
        written.set(key, value);
        return value === null ? table.delete(key) : table.put(value, key);
      };
      for (const [key, value] of changes) {
        const before = table.get(key);
        before.onsuccess = () => {
          const theirs = before.result;
          if ([undefined, value, this.#seen.get(key)].includes(theirs) || key.endsWith(".bak")) return;
          let number = 1;
          while (this.get(`${key}.aside${number}`) !== null) number++;
          put(value === null ? key : `${key}.aside${number}`, theirs);
        };
        put(key, value);
      }
      transaction.oncomplete = () => done(written);
      transaction.onabort = () => fail(transaction.error);
    });
  }

  /**
   * @param {Changes} changes
   * @param {Changes} written
   */
  #settle(changes, written) {
    this.#remember(written);
    this.#otherTabs.postMessage(written);
    for (const [key, value] of changes) {
      this.#seen.set(key, value);
      if (this.#waiting.get(key) === value) [this.#waiting, this.#seen].forEach((each) => each.delete(key));
    }
    for (const [key] of Shelf.#olderFiles()) if (changes.has(key)) localStorage.removeItem(key);
  }

  /** @param {Changes} changes */
  #remember(changes) {
    changes.forEach((value, key) => (value === null ? this.#stored.delete(key) : this.#stored.set(key, value)));
  }

  /** @returns {[string, string][]} What the first release kept in local storage, and has not been moved yet. */
  static #olderFiles() {
    try {
      return Object.entries(localStorage).filter(([key]) => key.startsWith(`${Shelf.#NAME}/`));
    } catch {
      return [];
    }
  }

  /**
   * @template T
   * @param {IDBRequest<T>} request
   * @returns {Promise<T>}
   */
  static #answer(request) {
    return new Promise((done, fail) => {
      request.onsuccess = () => done(request.result);
      request.onerror = () => fail(request.error);
    });
  }
}
