// A server on localhost, a browser, and somebody at its page.
import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { createServer } from "node:http";
import path from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { inflateRawSync } from "node:zlib";
import { chromium } from "playwright-core";

export const ROOT = fileURLToPath(new URL("../..", import.meta.url));
export const SITE = process.env.ARENA_SITE ?? path.join(ROOT, "target/site");
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".wasm": "application/wasm" };
/** In milliseconds. It is there only so that a failure ends. */
const PATIENCE = 60_000;

/** @param {string[]} names A browser's programs. The first, in capitals, is also the variable that can name one. */
export function findBrowser(names) {
  const variable = names[0].toUpperCase();
  const places = process.env.PATH.split(path.delimiter).flatMap((folder) => names.map((name) => path.join(folder, name)));
  return process.env[variable] ?? places.find(existsSync) ?? assert.fail(`put ${names[0]} on PATH, or set ${variable}`);
}

export const launchChromium = () =>
  chromium.launch({
    executablePath: findBrowser(["chromium", "chromium-browser", "google-chrome"]),
    chromiumSandbox: process.getuid?.() !== 0,
    args: ["--use-angle=swiftshader", "--enable-unsafe-swiftshader", "--disable-quic"],
  });

/** Tries until it gets an answer. */
export async function eventually(what, attempt) {
  for (const end = Date.now() + PATIENCE; Date.now() < end; await pause(100)) {
    const answer = await attempt();
    if (answer) return answer;
  }
  assert.fail(`gave up waiting for ${what}`);
}

/** Serves the built game on loopback. */
export async function serveSite() {
  assert.ok(existsSync(path.join(SITE, "arena.wasm")), "run web/build first");
  const server = createServer(async (request, response) => {
    const name = path.basename(request.url) || "index.html";
    // A plain text page has the browser ask for one.
    if (name === "favicon.ico") return response.writeHead(204).end();
    const body = await readFile(path.join(SITE, name)).catch(() => null);
    response.writeHead(body ? 200 : 404, { "content-type": TYPES[path.extname(name)] ?? "text/plain" }).end(body);
  });
  await new Promise((listening) => server.listen(0, "127.0.0.1", listening));
  return { address: `http://127.0.0.1:${server.address().port}`, close: () => server.close() };
}

export async function openBrowser() {
  const [server, browser] = [await serveSite(), await launchChromium()];
  return {
    /** Somebody new, whose page is not loaded yet. */
    async player(options = {}) {
      // Few pixels, since they are drawn in software.
      const screen = { viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.5 };
      const context = await browser.newContext({ baseURL: server.address, ...screen, ...options });
      context.setDefaultTimeout(PATIENCE);
      const page = await context.newPage();
      return new Player(page, await context.newCDPSession(page));
    },
    async close() {
      await browser.close();
      server.close();
    },
  };
}

export class Player {
  errors = [];
  #choosers = [];

  constructor(page, devtools) {
    Object.assign(this, { page, devtools });
    page.on("pageerror", (error) => this.errors.push(error.message));
    page.on("console", (message) => message.type() === "error" && this.errors.push(message.text()));
    // From the start: Chromium hears of a listener late, and until then it cancels any chooser that opens.
    if (devtools) page.on("filechooser", (chooser) => this.#choosers.push(chooser));
  }

  /** Loads the page, with `files` put in the game's storage first. One that is text is stored as it is. */
  async arrive(files = {}) {
    await this.page.goto("/licences.txt");
    await this.page.evaluate((files) => {
      for (const [name, value] of files) {
        localStorage.setItem(`wizard-arena/${name}`, typeof value === "string" ? value : JSON.stringify(value));
      }
    }, Object.entries(files));
    await this.page.goto("/");
    await this.ready();
  }

  async reload() {
    await eventually("all to be stored", () => this.page.evaluate(() => !shelf.isBehind || page.trouble));
    await this.page.reload();
    await this.ready();
  }

  /** The same person at another tab, whose page is not loaded yet. */
  async newTab() {
    const page = await this.page.context().newPage();
    return new Player(page, await page.context().newCDPSession(page));
  }

  /** Makes every write fail as it does when the storage is full, until `hasRoom` is set in the page. */
  fillStorage() {
    return this.page.evaluate(() => {
      const put = IDBObjectStore.prototype.put;
      IDBObjectStore.prototype.put = function (...what) {
        if (window.hasRoom) return put.apply(this, what);
        this.transaction.abort();
        throw new DOMException("The quota has been exceeded.", "QuotaExceededError");
      };
    });
  }

  ready() {
    return eventually("the game", () => this.page.evaluate(() => document.querySelector("#cover")?.hidden));
  }

  async keys(keys) {
    for (const key of keys.split(" ")) {
      await this.look();
      const held = key.replace("Space", " ").split("+");
      for (const part of held) await this.page.keyboard.down(part);
      for (const part of held.reverse()) await this.page.keyboard.up(part);
    }
  }

  /** Waits for the screen to come to rest, which is when the game lists its widgets. */
  async look() {
    await this.frame();
    await eventually("the screen to rest", () => this.page.evaluate(() => widgets.length > "{}".length));
  }

  /** Returns once the game has had all the input so far. */
  frame() {
    return this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done))));
  }

  /**
   * The middle of a widget, once it is on the screen.
   * @param {string} id
   * @returns {Promise<[number, number]>}
   */
  find(id) {
    return eventually(id, () => this.page.evaluate((id) => JSON.parse(widgets)[id], id));
  }

  /**
   * @param {string} id
   * @param {{button?: "right"}} [options]
   */
  async click(id, options) {
    await this.look();
    await this.page.mouse.click(...(await this.find(id)), options);
  }

  touch(type, ...points) {
    const touchPoints = points.map(([x, y], id) => ({ x, y, id }));
    return this.devtools.send("Input.dispatchTouchEvent", { type, touchPoints });
  }

  /** @param {string | [number, number]} target A widget's id, or a point. */
  async tap(target) {
    await this.look();
    const point = typeof target === "string" ? await this.find(target) : target;
    // Together, or a slow frame between them would make it a long press.
    await Promise.all([this.touch("touchStart", point), this.touch("touchEnd")]);
    await this.frame();
  }

  /** Answers the next file chooser that the page opens. */
  async chooseFile(name, text) {
    const chooser = await eventually("a file chooser", () => this.#choosers.shift());
    await chooser.setFiles({ name, mimeType: "application/json", buffer: Buffer.from(text) });
  }

  /** The text of each stored file, by its path in the game's folder. */
  async files() {
    const stored = await this.page.evaluate(async () => {
      const answer = (request) => new Promise((done) => (request.onsuccess = () => done(request.result)));
      const database = await answer(indexedDB.open("wizard-arena"));
      const table = database.transaction("files").objectStore("files");
      const [keys, values] = await Promise.all([answer(table.getAllKeys()), answer(table.getAll())]);
      database.close();
      return keys.map((key, index) => [key, values[index]]);
    });
    const unpack = (value) => (/^\d+ /.test(value) ? inflateRawSync(Buffer.from(value.split(" ")[1], "base64")) : value);
    const own = stored.filter(([key]) => key.startsWith("wizard-arena/"));
    return Object.fromEntries(own.map(([key, value]) => [key.slice("wizard-arena/".length), `${unpack(value)}`]));
  }

  /** The one stored autosave, once it is as `wanted`. */
  autosave(what, wanted = () => true) {
    return eventually(what, async () => {
      const saves = Object.entries(await this.files()).filter(([name]) => /^saves\/autosave\..*\.json$/.test(name));
      return saves.length === 1 && saves.map(([, text]) => JSON.parse(text)).find(wanted);
    });
  }
}
