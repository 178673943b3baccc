// The built game in Firefox, which differs from Chromium in its keys, its storage and its WebAssembly.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import path from "node:path";
import { test } from "node:test";
import { ROOT, launchFirefox, openBrowser } from "./player.js";

test("in Firefox a name is typed, and a match is played, continued and replayed", async (context) => {
  const browser = await openBrowser(launchFirefox);
  context.after(() => browser.close());
  const player = await browser.player({ deviceScaleFactor: 1 });
  await player.arrive();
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
