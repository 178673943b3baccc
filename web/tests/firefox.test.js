// The built game in Firefox, which differs from Chromium in its keys, its storage and its WebAssembly.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import puppeteer from "puppeteer-core";
import { Player, ROOT, findBrowser, serveSite } from "./player.js";

test("in Firefox a name is typed, and a match is played, continued and replayed", async (context) => {
  const site = await serveSite();
  context.after(site.close);
  // Playwright needs a Firefox of its own making. This one has WebGL only on a display, and may look up no name.
  const browser = await puppeteer.launch({
    browser: "firefox",
    executablePath: findBrowser(["firefox", "firefox-esr"]),
    headless: false,
    defaultViewport: { width: 1024, height: 600 },
    extraPrefsFirefox: {
      "webgl.force-enabled": true,
      "network.dns.disabled": true,
      "network.connectivity-service.enabled": false,
      "dom.storageManager.prompt.testing": true,
    },
  });
  context.after(() => browser.close());
  const player = new Player(await browser.newPage());
  await player.page.goto(site.address);
  await player.ready();
  await player.keys("' /");
  await player.click("new_match");
  await player.click("name_0");
  await player.keys("Control+a O N e i l Home ArrowRight '");
  await player.click("start");
  assert.equal((await player.autosave("the match")).position.sides[0].name, "O'Neil");
  // Quick Find would take the keys that follow.
  await player.keys("' ArrowLeft Space Enter");
  await player.autosave("the computer's turn", (save) => save.position.round === 2);

  await player.reload();
  await player.keys("Enter Space Enter");
  await player.autosave("another round", (save) => save.position.round === 3);
  const save = readFileSync(path.join(ROOT, "tests/saves/secret_seed.json"), "utf8");
  assert.match(await player.page.evaluate((text) => verifyReplay(text), save), /^ok: /);
  assert.deepEqual(player.errors, []);
});
