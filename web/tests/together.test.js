// Whole matches played together: the desktop's window with two phones, and with the browser's game behind nginx.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdirSync, readFileSync, readdirSync, writeFileSync } from "node:fs";
import { createServer } from "node:net";
import path from "node:path";
import { test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { ARENA, Desktop, Sandbox } from "./desktop.js";
import { Player, ROOT, SITE, eventually, launchChromium } from "./player.js";

/** @import { Browser, Page } from "playwright-core" */

/**
 * A mod in which a wizard can shoot another from anywhere, and cannot miss. Only the host has it.
 * @param {Sandbox} sandbox
 */
function deadlyMod({ folder }) {
  const files = {
    wizard: { defence: 0, missile: { kind: "wisp", attack: 9, range: 99 }, traits: ["homing"] },
    rules: { combat: { most_chance: 100, orb_most_chance: 100 } },
  };
  mkdirSync(path.join(folder, "deadly"));
  for (const [name, json] of Object.entries(files)) writeFileSync(path.join(folder, "deadly", `${name}.json`), JSON.stringify(json));
  return ["--mod", path.join(folder, "deadly")];
}

/**
 * The match that the desktop has put among its saves at the end.
 * @param {Sandbox} sandbox
 */
function replay({ folder }) {
  const saves = path.join(folder, "home/saves");
  const file = path.join(saves, readdirSync(saves).find((name) => name.endsWith(".json")));
  execFileSync(ARENA, ["replay", "--verify", file]);
  const save = JSON.parse(readFileSync(file, "utf8"));
  return { ...save, commands: save.turns.flatMap((turn) => turn.commands) };
}

/** @type {(browser: Browser, link: string, errors: string[]) => Promise<Page>} */
async function phone(browser, link, errors) {
  const page = await browser.newPage({ viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true });
  page.setDefaultTimeout(60_000);
  page.on("pageerror", (error) => errors.push(error.message));
  page.on("console", (message) => message.type() === "error" && errors.push(message.text()));
  await page.goto(link);
  await page.locator("#hand button").first().waitFor();
  return page;
}

/**
 * Waits first, since the page takes a second tap that comes at once for a slip.
 * @type {(page: Page, name: string | RegExp, within?: string) => Promise<void>}
 */
async function press(page, name, within = "#choices") {
  const button = page.locator(within).getByRole("button", { name });
  await button.waitFor();
  await pause(450);
  await button.tap();
}

test("a party on the desktop's window is played to its end from two phones", async (context) => {
  const [sandbox, browser, errors] = [new Sandbox(context), await launchChromium(), []];
  context.after(() => browser.close());
  const desktop = await Desktop.open(sandbox, deadlyMod(sandbox), { ARENA_PARTY_ADDRESS: "127.0.0.1" });
  await desktop.click("play_together");
  await desktop.click("open_party");
  const link = await desktop.scan();

  const [ada, name] = [await phone(browser, link, errors), "<img src=x>&amp;"];
  await ada.getByLabel("Your name").fill(name);
  await ada.getByRole("button", { name: "Set" }).tap();
  await ada.locator("#seats").getByText(name).waitFor();
  const bo = await phone(browser, link, errors);
  await bo.getByText(`${name}’s turn`).waitFor();

  await ada.locator("#hand button").first().tap();
  await ada.locator(".casting .lit").first().tap();
  await press(ada, /^Illusion/);
  await ada.getByRole("button", { name: /, illusion/ }).waitFor();
  const page = () => ada.locator("#board, #army, #hand, #log").evaluateAll((parts) => parts.map((part) => part.innerHTML));
  await ada.getByRole("button", { name: "End turn" }).and(ada.locator(":enabled")).first().waitFor();
  const before = await page();
  await ada.reload();
  await ada.getByRole("button", { name: /, illusion/ }).waitFor();
  assert.deepEqual(await page(), before);
  await bo.locator("#log").getByText("calls").waitFor();
  assert.equal(await bo.locator(".mask").count(), 0);
  await press(ada, "End turn");

  await bo.getByText("Your turn").waitFor();
  await desktop.click("end_turn");
  await desktop.click("yes");
  await ada.getByText("Your turn · round 2").waitFor();
  await ada.locator("#board").getByRole("button", { name: /^Can be chosen, Morwen,/ }).tap();
  await press(ada, /^Shoot/);
  await bo.locator("#headline").getByText(`${name} wins!`).waitFor();

  await desktop.find("rematch");
  const { commands, position } = replay(sandbox);
  assert.deepEqual(commands.map((command) => command.do), ["cast", "end_turn", "end_turn", "fire"]);
  assert.deepEqual([commands[0].illusion, position.winners], [true, [0]]);
  await desktop.click("rematch");
  await ada.getByText("Your turn · round 1").waitFor();

  const sizes = await ada.locator("button:visible:not(.square)").evaluateAll((all) => all.map((button) => button.offsetHeight));
  assert.ok(Math.min(...sizes) >= 44 && (await ada.evaluate(() => document.documentElement.scrollWidth)) <= 390);
  assert.deepEqual(errors, []);
});

/**
 * Starts nginx with the manual's own file, and gives its address and its certificate.
 * @type {(sandbox: Sandbox, server: string) => Promise<[string, string]>}
 */
async function proxy(sandbox, server) {
  const at = (/** @type {string} */ name) => path.join(sandbox.folder, name);
  const subject = ["-subj", "/CN=arena", "-addext", "subjectAltName=IP:127.0.0.1", "-addext", "basicConstraints=critical,CA:FALSE"];
  execFileSync("openssl", ["req", "-x509", "-newkey", "rsa:2048", "-nodes", ...subject, "-keyout", at("privkey.pem"), "-out", at("fullchain.pem")], { stdio: "ignore" });
  const spare = createServer().listen(0, "127.0.0.1");
  await once(spare, "listening");
  const address = `127.0.0.1:${spare.address().port}`;
  await once(spare.close(), "close");
  const example = readFileSync(path.join(ROOT, "docs/nginx.conf"), "utf8")
    .replace("443", address)
    .replaceAll("/etc/letsencrypt/live/arena.example.org", sandbox.folder)
    .replace("http://127.0.0.1:7707", server);
  const folders = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"].map((kind) => `${kind}_temp_path ${at(kind)};`).join(" ");
  writeFileSync(at("nginx.conf"), `daemon off; master_process off; pid ${at("pid")}; events {} http { access_log off; ${folders}\n${example} }`);
  sandbox.start("nginx", ["-e", "stderr", "-c", at("nginx.conf")], { PATH: `${process.env.PATH}:/usr/sbin` });
  await eventually("nginx", () => readdirSync(sandbox.folder).includes("pid"));
  return [`https://${address}`, at("fullchain.pem")];
}

test("a desktop and a browser play a match to its end through a server behind nginx", async (context) => {
  const [sandbox, browser] = [new Sandbox(context), await launchChromium()];
  context.after(() => browser.close());
  const line = await sandbox.firstLine(ARENA, ["serve", "--bind", "127.0.0.1:0", "--site", SITE]);
  const [address, certificate] = await proxy(sandbox, line.replace("listening on ", ""));
  const desktop = await Desktop.open(sandbox, deadlyMod(sandbox), { SSL_CERT_FILE: certificate });
  for (const id of ["play_together", "seat_0", "use_a_server"]) await desktop.click(id);
  await desktop.type(address);
  await desktop.keys("Return");

  const page = await browser.newPage({ ignoreHTTPSErrors: true, viewport: { width: 1280, height: 720 }, deviceScaleFactor: 0.5 });
  const friend = new Player(page);
  await page.goto((await desktop.scan()).replace("/#", "/play/#"));
  await friend.find("end_turn");
  await desktop.click("end_turn");
  await desktop.click("yes");
  await desktop.look();

  await friend.reload();
  await friend.find("end_turn");
  await friend.keys("ArrowUp z f Space");
  await Promise.all([friend.find("watch_replay"), desktop.find("rematch")]);
  const { commands, position } = replay(sandbox);
  assert.deepEqual([commands.map((command) => command.do), position.winners], [["end_turn", "fire"], [1]]);
  assert.deepEqual(friend.errors, []);
});
