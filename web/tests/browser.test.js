// The built game in Chromium, played with real clicks, keys and touches.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { randomBytes } from "node:crypto";
import { mkdtempSync, readFileSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import path from "node:path";
import { after, before, test } from "node:test";
import { ROOT, SITE, eventually, openBrowser } from "./player.js";

const kept = (name) => JSON.parse(readFileSync(path.join(ROOT, "tests/saves", name), "utf8"));

/** The middle of a square of a 17×11 arena in a page of 1280×720. */
const square = (x, y) => [93 + 48 * x, 116 + 48 * y];

/** Storage that holds a hot-seat match on open floor, in which the first wizard has a wolf to call. */
function hotSeat() {
  const save = kept("duel.json");
  const position = {
    seed: 1,
    map: Array(11).fill(".".repeat(17)),
    sides: [{ name: "Ada" }, { name: "Bo" }],
    pieces: [
      { creature: "wizard", side: 0, at: [1, 5], spells: ["call_wolf"] },
      { creature: "wizard", side: 1, at: [15, 5] },
    ],
  };
  return { "saves/autosave.0.json": { ...save, position, start: position, turns: [] } };
}

const piece = (save, creature) => save.position.pieces.find((one) => one.creature === creature && one.side === 0);
const standsAt = (x, y) => (save) => `${piece(save, "wizard").at}` === `${[x, y]}`;

/** Presses Export, and gives the name and the text of the download. */
async function exported(player, button = "export") {
  const [download] = await Promise.all([player.page.waitForEvent("download"), player.click(button)]);
  return [download.suggestedFilename(), readFileSync(await download.path(), "utf8")];
}

let browser;
before(async () => (browser = await openBrowser()));
after(() => browser?.close());

function play(name, options, script) {
  test(name, async () => {
    const player = await browser.player(options);
    try {
      await script(player, player.page);
      assert.deepEqual(player.errors, []);
    } finally {
      await player.page.context().close();
    }
  });
}

/** Stands in for the Gamepad API with one pad, which is plugged in by `plug(true)`. It runs in the page. */
function mockGamepad() {
  const buttons = Array.from({ length: 17 }, () => ({ value: 0 }));
  window.pad = { index: 1, connected: false, mapping: "standard", buttons, axes: [0.1, 0, 0, -0.1] };
  navigator.getGamepads = () => {
    pad.onread?.();
    return [null, pad.connected ? structuredClone({ ...pad, onread: null }) : null];
  };
  window.plug = (connected) => {
    pad.connected = connected;
    dispatchEvent(new Event(connected ? "gamepadconnected" : "gamepaddisconnected"));
  };
  /** Each is held for one reading, which is far less than an idle frame. */
  const read = () => new Promise((done) => (pad.onread = done));
  window.tap = async (name) => {
    const button = buttons["A B X Y LB RB LT RT View Start".split(" ").indexOf(name)];
    for (const value of [1, 0]) {
      if (button) button.value = value;
      else pad.axes[0] = value;
      await read();
    }
  };
}

play("a gamepad is plugged in, walks, bluffs and ends the turn", {}, async (player, page) => {
  await page.addInitScript(mockGamepad);
  await player.arrive(hotSeat());
  await page.evaluate(() => plug(true));
  await player.find("focus");
  const taps = async (names) => {
    for (const name of names.split(" ")) {
      await player.look();
      await page.evaluate((name) => tap(name), name);
    }
  };
  await taps("A stick A");
  await player.autosave("the step", standsAt(2, 5));
  await taps("X X A");
  await player.autosave("the illusion", (save) => piece(save, "wolf")?.illusion);
  await taps("Y");
  await player.find("yes");
  await page.evaluate(() => plug(false));
  await player.click("yes");
  await player.autosave("the next turn", (save) => save.position.active === 1);
});

play("a match against the computer is started, played, reloaded and continued", {}, async (player, page) => {
  await player.arrive();
  await eventually("the sounds", () => page.evaluate(() => speaker.report.kept > 0));
  assert.equal(await page.evaluate(() => speaker.report.played), 0);
  await player.click("new_match");
  await player.keys("Enter");
  await eventually("a sound", () => page.evaluate(() => speaker.report.state === "running" && speaker.report.played > 0));
  await eventually("music", () => page.evaluate(() => speaker.report.hasMusic));
  const [x, y] = piece(await player.autosave("the match"), "wizard").at;
  await player.keys("ArrowLeft");
  await player.autosave("the step", standsAt(x - 1, y));
  await player.keys("v Control+z");
  await player.autosave("the undo", standsAt(x, y));
  await player.keys("ArrowLeft Space Enter");
  const left = await player.autosave("the computer's turn", (save) => save.position.round === 2);

  await player.reload();
  await player.keys("Enter ArrowRight");
  const continued = await player.autosave("the step back", standsAt(x, y));
  assert.deepEqual(continued.turns, left.turns);
  assert.equal(JSON.parse((await player.files())["settings.json"]).muted, true);

  await page.setViewportSize({ width: 900, height: 500 });
  await eventually("the canvas to fit", () => page.evaluate(() => canvas.width === 450 && canvas.height === 250));
});

play("the recorded matches give the hashes that they gave on the desktop", {}, async (player, page) => {
  await player.arrive();
  const verify = (save) => page.evaluate((text) => verifyReplay(text), JSON.stringify(save));
  const saves = readdirSync(path.join(ROOT, "tests/saves")).map(kept);
  assert.ok(saves.length >= 7);
  for (const save of saves) {
    const commands = save.turns.flatMap((turn) => turn.commands).length + save.this_turn.length;
    assert.equal(await verify(save), `ok: ${commands} commands replayed`);
  }
  saves[0].turns[4].hash = "0".repeat(16);
  assert.match(await verify(saves[0]), /turn 5/i);
});

play("a right click bluffs, and opens no menu", {}, async (player, page) => {
  await player.arrive(hotSeat());
  await page.evaluate(() => addEventListener("contextmenu", (event) => (window.isMenuOff = event.defaultPrevented)));
  await player.click("continue");
  await player.click("book");
  await player.click("call_wolf", { button: "right" });
  await page.mouse.click(...square(2, 5));
  assert.equal(piece(await player.autosave("the wolf", (save) => piece(save, "wolf")), "wolf").illusion, true);
  assert.equal(await page.evaluate(() => window.isMenuOff), true);
});

play("a tap previews, a second confirms, and a long press bluffs", { hasTouch: true }, async (player) => {
  await player.arrive(hotSeat());
  for (const point of ["continue", square(1, 4), square(0, 5), square(2, 5), square(2, 5)]) await player.tap(point);
  await player.autosave("the step", standsAt(2, 5));
  for (const point of ["book", "call_wolf", "call_wolf"]) await player.tap(point);
  await player.touch("touchStart", square(3, 5));
  const save = await player.autosave("the wolf", (save) => piece(save, "wolf"));
  await player.touch("touchEnd");
  assert.deepEqual(save.this_turn.map((command) => command.to), [[2, 5], [3, 5]]);
  assert.equal(piece(save, "wolf").illusion, true);
});

const upright = { hasTouch: true, viewport: { width: 390, height: 844 } };
play("on an upright phone, the page puts nothing over the game", upright, async (player, page) => {
  await player.arrive(hotSeat());
  await player.tap("continue");
  await player.find("book");
  const shown = () => [...document.body.children].filter((part) => part.checkVisibility()).map((part) => part.id);
  assert.deepEqual(await page.evaluate(shown), ["glcanvas"]);
});

play("a run of the Gauntlet goes on after reloading", {}, async (player, page) => {
  const reaches = (round) =>
    eventually(`round ${round}`, async () => {
      const wave = Object.entries(await player.files()).find(([name]) => /^gauntlet\/wave.*json$/.test(name));
      return wave && JSON.parse(wave[1]).position.round === round;
    });
  await player.arrive();
  await player.click("the_gauntlet");
  await player.keys("Enter Enter Space Enter");
  await reaches(2);
  await player.reload();
  await player.keys("Enter Space Enter");
  await reaches(3);
});

play("a creature renamed by finger in the editor is in the next visit's match", { hasTouch: true }, async (player, page) => {
  await player.arrive();
  await player.tap("editor");
  await player.keys("w o l f Enter");
  await player.tap("name");
  await page.getByPlaceholder("Tap here to type").fill("Волк");
  await player.keys("Enter Control+s");
  await eventually("the mod", async () => (await player.files())["mods/my_creations/monsters/wolf.json"]);
  await player.reload();
  await player.click("new_match");
  await player.keys("Enter");
  assert.match(JSON.stringify((await player.autosave("the match")).content), /"name":"Волк"/);
});

play("full storage keeps what it had, says so, and catches up once there is room", {}, async (player, page) => {
  await player.arrive(hotSeat());
  await player.keys("Enter ArrowUp");
  await player.autosave("a step", standsAt(1, 4));
  const before = await player.files();
  await player.fillStorage();
  await player.keys("Escape ArrowDown Enter Enter");
  await page.getByText("storage is full").waitFor();
  assert.equal(await page.evaluate(() => importObject.env.page_commit()), false, "the game would say that it is saved");
  assert.deepEqual(await player.files(), before);

  await page.evaluate(() => (window.hasRoom = true));
  await player.keys("v");
  await page.locator("#warning").waitFor({ state: "hidden" });
  const named = Object.entries(await player.files()).find(([name]) => name.startsWith("saves/Ada and Bo"));
  assert.ok(standsAt(1, 4)(JSON.parse(named[1])));
});

play("a tab that catches up keeps what another has stored meanwhile", {}, async (player, page) => {
  await player.arrive();
  await player.fillStorage();
  await player.keys("v");
  await page.getByText("storage is full").waitFor();
  const other = await player.newTab();
  await page.evaluate(() => (window.hasRoom = true));
  // Its word that it has stored something is what makes the first tab try again.
  await other.arrive({ "settings.json": '{"volume": 5}' });
  await page.locator("#warning").waitFor({ state: "hidden" });
  const files = await player.files();
  assert.deepEqual([JSON.parse(files["settings.json"]).muted, files["settings.json.aside1"]], [true, '{"volume": 5}']);
});

play("a save is imported from a file, twice, and exported as it was", {}, async (player, page) => {
  const text = readFileSync(path.join(ROOT, "tests/saves/version_1_duel.json"), "utf8");
  await player.arrive();
  await player.click("saves_and_replays");
  for (const name of ["Ёж", "Ёж (2)"]) {
    await player.click("import");
    await player.chooseFile("Ёж.json", text);
    await eventually(name, async () => (await player.files())[`saves/${name}.json`]);
  }
  assert.deepEqual(await exported(player), ["Ёж (2).json", text]);
});

play("all that is stored is exported as one file, and imported into an empty browser", {}, async (player, page) => {
  await page.addInitScript(() => (navigator.storage.persist = async () => (window.hasAskedToPersist = true)));
  await player.arrive(JSON.parse(readFileSync(path.join(ROOT, "web/tests/storage_1.json"), "utf8")));
  const before = await player.files();
  await player.click("saves_and_replays");
  const backup = await exported(player, "export_all");
  await page.evaluate(() => shelf.keys().forEach((key) => shelf.set(key, null)));

  await player.reload();
  await player.click("saves_and_replays");
  await player.click("import");
  await player.chooseFile(...backup);
  await player.find("new_match");
  const after = await player.files();
  for (const name of Object.keys(before).filter((name) => name !== "settings.json")) assert.equal(after[name], before[name]);
  assert.equal(await page.evaluate(() => window.hasAskedToPersist), true);
  await player.click("new_match");
  await player.keys("Enter");
  assert.match(JSON.stringify((await player.autosave("the match")).content), /"name":"Волк"/);
});

play("a name takes an input method, the caret and the clipboard", {}, async (player, page) => {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await player.arrive();
  await player.click("new_match");
  await player.click("name_0");
  await player.keys("Control+a f t e Home ArrowRight");
  await player.devtools.send("Input.imeSetComposition", { text: "^", selectionStart: 1, selectionEnd: 1 });
  await player.devtools.send("Input.insertText", { text: "ê" });
  await player.keys("Control+a Control+c End Space");
  await eventually("the clipboard", () => page.evaluate(async () => (await navigator.clipboard.readText()) === "fête"));
  await player.keys("Control+v");
  await player.click("start");
  assert.equal((await player.autosave("the match")).position.sides[0].name, "fête fête");
});

play("shortcuts work on a Russian layout, and clicks land after a change of monitor", {}, async (player, page) => {
  const press = async (key, code, modifiers) => {
    await player.look();
    for (const type of ["keyDown", "keyUp"]) await player.devtools.send("Input.dispatchKeyEvent", { type, key, code, modifiers });
  };
  await player.arrive(hotSeat());
  await player.click("continue");
  await press("д", "KeyL", 0);
  await player.autosave("the step", standsAt(2, 5));
  await press("я", "KeyZ", 2);
  await player.autosave("the undo", standsAt(1, 5));

  await page.evaluate(() => (window.devicePixelRatio = 0.25));
  await eventually("the canvas to fit", () => page.evaluate(() => canvas.width === 320));
  await player.look();
  await page.mouse.click(...square(1, 4));
  await player.autosave("the click", standsAt(1, 4));
});

test("the notices name every crate in the program", () => {
  const notices = readFileSync(path.join(SITE, "licences.txt"), "utf8").split(/^== /m);
  assert.ok(notices.length > 60);
  assert.match(notices.find((notice) => notice.startsWith("serde ")), /Permission is hereby granted|same as that of/);
});

// The game itself stored this, and it is never recorded again.
play("what the first release stored opens whole", {}, async (player, page) => {
  await player.arrive(JSON.parse(readFileSync(path.join(ROOT, "web/tests/storage_1.json"), "utf8")));
  const before = await player.files();
  await player.click("saves_and_replays");
  assert.deepEqual(await exported(player), ["Friday.json", before["saves/Friday.json"]]);
  await player.keys("Escape v");
  await player.click("new_match");
  await player.keys("Enter");
  assert.match(JSON.stringify((await player.autosave("the match")).content), /"name":"Волк"/);
  const [was, now] = [before, await player.files()].map((files) => JSON.parse(files["settings.json"]));
  assert.deepEqual([now.muted, now.mods], [!was.muted, was.mods]);
  assert.equal(await page.evaluate(() => localStorage.length), 0, "it has all moved to the database");
});

play("with storage refused the game plays, says so, and asks before the page is left", {}, async (player, page) => {
  await page.addInitScript(() => {
    const refuse = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    for (const name of ["localStorage", "indexedDB"]) Object.defineProperty(window, name, { get: refuse });
  });
  await player.arrive();
  await player.click("new_match");
  await player.keys("Enter");
  await page.getByText("refuses storage").waitFor();
  // By a link, since Chromium can crash if its context is closed while a tab's own closing is being called off.
  const leave = () => void setTimeout(() => location.assign("/licences.txt"));
  const [question] = await Promise.all([page.waitForEvent("dialog"), page.evaluate(leave)]);
  assert.equal(question.type(), "beforeunload");
  await question.dismiss();
  await player.frame();
});

play("a panic is reported, and the match is there after reloading", {}, async (player, page) => {
  await player.arrive(hotSeat());
  await player.keys("Enter ArrowUp");
  await player.autosave("a step", standsAt(1, 4));
  // More memory than there can be.
  await assert.rejects(page.evaluate(() => wasm_exports.allocate_vec_u8(-1)));
  assert.match(await page.locator("#cover").innerText(), /internal error[^]*capacity overflow/);
  await Promise.all([page.waitForEvent("load"), page.getByRole("button", { name: "Reload" }).click()]);
  await player.ready();
  await player.keys("Enter ArrowUp");
  await player.autosave("another step", standsAt(1, 3));
});

play("a pack larger than local storage is imported, kept, played with and exported again", {}, async (player, page) => {
  const folder = mkdtempSync(path.join(tmpdir(), "arena-"));
  const arena = (...words) => execFileSync(path.join(ROOT, "target/debug/arena"), words, { cwd: folder });
  arena("new", "bog");
  writeFileSync(path.join(folder, "bog/notes.md"), randomBytes(6 << 20));
  arena("pack", "bog");
  const pack = readFileSync(path.join(folder, "bog.zip"));
  rmSync(folder, { recursive: true });

  await player.arrive();
  await player.click("mods");
  await player.click("import");
  await player.chooseFile("bog.zip", pack);
  await eventually("the mod to be on", async () => (await player.files())["settings.json"]?.includes("bog.zip"));
  await player.reload();
  await player.click("mods");
  const [download] = await Promise.all([page.waitForEvent("download"), player.click("export")]);
  assert.ok(readFileSync(await download.path()).equals(pack));
  await player.keys("Escape");
  await player.click("new_match");
  await player.click("start");
  assert.equal((await player.autosave("the match")).content.creatures.bog_toad.name, "Bog Toad");
});

play("the editor takes a picture from the chooser, and a second tab takes up what it saves", {}, async (player) => {
  await player.arrive();
  const other = await player.newTab();
  await other.arrive();
  await player.page.bringToFront();
  await player.click("editor");
  await player.keys("w o l f Enter");
  await player.click("drawing");
  await player.click("use_a_png_or_svg");
  await player.chooseFile("dot.svg", '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="9"/></svg>');
  await eventually("the picture to be saved", async () => {
    await player.keys("Control+s");
    return (await player.files())["mods/my_creations/sprites/wolf_2.svg"];
  });
  await eventually("the other tab to have it", () => other.page.evaluate(() => shelf.revision > 0 && shelf.keys().join().includes("wolf_2.svg")));
});
