// The desktop game in a window on an X server of its own, and other programs that a test starts.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { createInterface } from "node:readline";
import { ROOT, eventually } from "./player.js";

/** @import { TestContext } from "node:test" */

/** Only a debug build lists its widgets. */
export const ARENA = process.env.ARENA_PROGRAM ?? path.join(ROOT, "target/debug/arena");

/** A folder and some processes, which all go when the test is over. */
export class Sandbox {
  folder = mkdtempSync(path.join(tmpdir(), "arena-"));
  /** @type {import("node:child_process").ChildProcess[]} */
  #processes = [];

  /** @param {TestContext} context */
  constructor(context) {
    context.after(async () => {
      for (const child of this.#processes.reverse()) {
        if (child.exitCode === null && child.signalCode === null) await Promise.all([once(child, "exit"), child.kill()]);
      }
      rmSync(this.folder, { recursive: true });
    });
  }

  /** @type {(program: string, words: string[], variables?: object) => import("node:child_process").ChildProcess} */
  start(program, words, variables = {}) {
    const env = { ...process.env, ARENA_HOME: path.join(this.folder, "home"), ...variables };
    this.#processes.push(spawn(program, words, { env, stdio: ["ignore", "pipe", program === "Xvfb" ? "ignore" : "inherit"] }));
    return this.#processes.at(-1);
  }

  /** @type {(program: string, words: string[]) => Promise<string>} */
  async firstLine(program, words) {
    return (await once(createInterface(this.start(program, words).stdout), "line"))[0];
  }
}

export class Desktop {
  #display = "";
  #list = "";

  /** @type {(sandbox: Sandbox, words: string[], variables?: object) => Promise<Desktop>} */
  static async open(sandbox, words, variables) {
    const desktop = new Desktop();
    desktop.#display = `:${await sandbox.firstLine("Xvfb", ["-displayfd", "1", "-screen", "0", "1280x720x24"])}`;
    desktop.#list = path.join(sandbox.folder, "widgets");
    sandbox.start(ARENA, words, { DISPLAY: desktop.#display, ARENA_TEST_WIDGETS_FILE: desktop.#list, ...variables });
    return desktop;
  }

  /** @returns {Record<string, [number, number]>} The game lists them only while its screen is at rest. */
  #widgets() {
    try {
      return JSON.parse(readFileSync(this.#list, "utf8"));
    } catch {
      return {};
    }
  }

  /** Waits for the game to have had all that was done so far, and to have come to rest. */
  async look() {
    for (let frame = 0; frame < 4; frame++) {
      rmSync(this.#list, { force: true });
      await eventually("the window to rest", () => Object.keys(this.#widgets()).length);
    }
  }

  /** @param {string} id */
  find(id) {
    return eventually(id, () => this.#widgets()[id]);
  }

  /** What the QR code on the screen says, as a camera would read it. */
  async scan() {
    await this.find("copy_link");
    await this.look();
    const picture = `${this.#list}.png`;
    this.#run("import", "-window", "root", picture);
    const link = this.#run("zbarimg", "--quiet", "--raw", "--nodbus", picture).trim();
    assert.match(link, /^https?:/);
    return link;
  }

  /** @param {string} id */
  async click(id) {
    await this.look();
    this.#run("xdotool", "mousemove", ...(await this.find(id)).map((along) => `${Math.round(along)}`), "click", "1");
  }

  /** @param {string} keys By their X names. */
  async keys(keys) {
    for (const key of keys.split(" ")) {
      await this.look();
      this.#run("xdotool", "key", key);
    }
  }

  /** @param {string} text */
  async type(text) {
    await this.look();
    this.#run("xdotool", "type", text);
  }

  /** @type {(tool: string, ...words: string[]) => string} */
  #run(tool, ...words) {
    return execFileSync(tool, words, { env: { ...process.env, DISPLAY: this.#display }, encoding: "utf8" });
  }
}
