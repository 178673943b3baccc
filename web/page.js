// Loads the game and serves src/host/browser.rs. `importObject`, `plugins` and the `wasm_` names are from gl.js.
"use strict";

const WARNINGS = {
  full:
    "This browser’s storage is full, so your latest play is kept only while this tab is open. " +
    "Delete some old saves under “Saves”, and it will be stored.",
  refused:
    "This browser refuses storage to the game, so saves and settings are kept only while this tab is open. " +
    "To keep a match, export it under “Saves”.",
};
const STOPPED = "The game stopped on an internal error. A match is saved as it is played: reload, and press Continue.";

const element = (selector) => document.querySelector(selector);
const page = { isRunning: false, hasUnsavedWork: false, hasLeftFullScreen: true, trouble: null, timer: 0, density: devicePixelRatio };

/** Shows `words` in place of the game. The first reason is the true one. */
function halt(words, report = "") {
  if (!element("#reload").hidden) return;
  page.isRunning = false;
  element("#status").textContent = words;
  element("#report").textContent = report;
  for (const part of ["#cover", "#report", "#reload"]) element(part).hidden = false;
  for (const part of ["progress", "canvas"]) element(part).hidden = true;
}

const shelf = new Shelf((trouble) => {
  if (trouble === page.trouble) return;
  page.trouble = trouble;
  element("#warning span").textContent = WARNINGS[trouble] ?? "";
  element("#warning").hidden = !trouble;
});

const sockets = new Sockets(wake);
// A browser that is locked down has no Web Audio.
const speaker = window.AudioContext && new Speaker();
const pads = new Pads(() => {
  speaker?.wake();
  wake();
});

function wake() {
  clearTimeout(page.timer);
  // Moving to another monitor can change this with no resize event.
  if (page.isRunning && page.density !== devicePixelRatio) window.onresize();
  page.density = devicePixelRatio;
  if (page.isRunning) importObject.env.sapp_schedule_update();
}

// Text goes to the game in two steps: its length, and then its bytes into the room that the game has made.
let offered, replied;
/** @type {string} The middle of each widget by its id, as JSON, for the tests. */
let widgets = "{}";
const offer = (text) => (text === null ? -1 : (offered = new TextEncoder().encode(text)).length);
const lentBytes = (lent) => new Uint8Array(wasm_memory.buffer, ...new Uint32Array(wasm_memory.buffer, lent, 2));
const lentText = (lent) => new TextDecoder().decode(lentBytes(lent));

Object.assign(importObject.env, {
  page_take: (buffer) => new Uint8Array(wasm_memory.buffer, buffer, offered.length).set(offered),
  page_reply: (text) => (replied = lentText(text)),
  page_random: (buffer, length) => void crypto.getRandomValues(new Uint8Array(wasm_memory.buffer, buffer, length)),
  page_show_widgets: (json) => void (widgets = lentText(json)),
  page_now: () => Date.now(),
  page_utc_offset: (milliseconds) => -60 * new Date(milliseconds).getTimezoneOffset(),
  page_get: (key) => offer(shelf.get(lentText(key))),
  page_set(key, value) {
    shelf.set(lentText(key), lentText(value));
    // Once there is something to lose. Without this, Safari clears the storage after seven days away.
    page.askedToPersist ??= navigator.storage?.persist?.().catch(() => false);
  },
  page_remove: (key) => shelf.set(lentText(key), null),
  page_commit: () => !page.trouble,
  page_revision: () => shelf.revision,
  page_address: () => offer(location.href),
  page_socket_open: (url) => sockets.open(lentText(url)),
  page_socket_send: (socket, text) => sockets.send(socket, lentText(text)),
  page_socket_receive: (socket) => offer(sockets.receive(socket)),
  page_socket_ending: (socket) => offer(sockets.ending(socket)),
  page_socket_close: (socket) => sockets.close(socket),
  page_keep_effect: (effect, start, count) => speaker?.keepEffect(effect, new Float32Array(wasm_memory.buffer, start, count)),
  page_play_effect: (effect, volume) => speaker?.playEffect(effect, volume),
  page_music_wanted: () => speaker?.musicWanted(),
  page_queue_music: (start, frames, volume) => speaker?.queueMusic(new Float32Array(wasm_memory.buffer, start, 2 * frames), volume),
  page_take_pad_report(numbers) {
    const report = pads.take();
    if (report) new Float32Array(wasm_memory.buffer, numbers, report.length).set(report);
    return report !== undefined;
  },
  page_density: () => devicePixelRatio,
  page_show_typed: (text, byTouch) => showTyped(text ? lentText(text) : null, byTouch),
  // In place of gl.js's, which waits for an event that has gone by.
  sapp_set_clipboard: (start, length) => void navigator.clipboard?.writeText(UTF8ToString(start, length)).catch(() => {}),
  page_keys: () => offer(JSON.stringify(shelf.keys())),
  page_stop: (message) => halt(STOPPED, lentText(message)),

  page_ask_for_file: () => element("#chooser").click(),

  page_offer_file(name, bytes) {
    const href = URL.createObjectURL(new Blob([lentBytes(bytes)], { type: "application/octet-stream" }));
    Object.assign(document.createElement("a"), { href, download: lentText(name) }).click();
    // The browser may not have begun to read it yet.
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  },

  page_end_frame(milliseconds, hasUnsavedWork) {
    page.hasUnsavedWork = hasUnsavedWork;
    if (page.isRunning) element("#cover").hidden = true;
    // Asking for a frame is itself a wait for the display.
    clearTimeout(page.timer);
    page.timer = setTimeout(wake, milliseconds - 1000 / 60);
  },

  page_show_icon(rgba) {
    const pixels = new Uint8ClampedArray(lentBytes(rgba));
    const side = Math.sqrt(pixels.length / 4);
    const picture = Object.assign(document.createElement("canvas"), { width: side, height: side });
    picture.getContext("2d").putImageData(new ImageData(pixels, side), 0, 0);
    element("link[rel=icon]").href = picture.toDataURL();
  },

  page_has_left_full_screen() {
    const hasLeft = page.hasLeftFullScreen;
    page.hasLeftFullScreen = false;
    return hasLeft;
  },

  // In place of gl.js's, which would hide the page's warnings, and throws where there is no full screen.
  async sapp_set_fullscreen(isWanted) {
    try {
      await (isWanted ? document.documentElement.requestFullscreen() : document.exitFullscreen());
    } catch {
      page.hasLeftFullScreen = true;
    }
  },
});

/** Replays the text of a save, and says whether every turn's hash comes out as it was recorded. */
function verifyReplay(save) {
  wasm_exports.verify_replay(offer(save));
  return replied;
}

async function download() {
  const response = await fetch("arena.wasm");
  if (!response.ok) throw new Error(`arena.wasm: ${response.status} ${response.statusText}`);
  const [reader, progress, chunks] = [response.body.getReader(), element("progress"), []];
  for (let read; !(read = await reader.read()).done; ) {
    chunks.push(read.value);
    progress.value += read.value.length;
  }
  return new Blob(chunks).arrayBuffer();
}

async function start() {
  if (!document.createElement("canvas").getContext("webgl")) {
    return halt("The game needs WebGL, which this browser lacks or has switched off.");
  }
  if (location.protocol === "file:") {
    return halt("Browsers do not run the game from a file. Serve this folder with any web server.");
  }
  try {
    register_plugins(plugins);
    await shelf.open();
    wasm_exports = (await WebAssembly.instantiate(await download(), importObject)).instance.exports;
  } catch (error) {
    return halt("The game could not be loaded.", error);
  }
  wasm_memory = wasm_exports.memory;
  window.addEventListener("error", ({ error }) => error instanceof WebAssembly.RuntimeError && halt(STOPPED, error));
  page.isRunning = true;
  wasm_exports.main();
  listenForInput(wake);
}

element("#reload").onclick = () => location.reload();
element("#warning button").onclick = () => {
  element("#warning").hidden = true;
  canvas.focus();
};
canvas.addEventListener("webglcontextlost", () =>
  halt("The browser took the game’s graphics away. A match is saved as it is played: reload, and press Continue."),
);
document.addEventListener("fullscreenchange", () => (page.hasLeftFullScreen = !document.fullscreenElement));
// iOS closes a tab with no warning but this.
document.addEventListener("visibilitychange", () => shelf.isBehind && shelf.commit());
window.addEventListener("beforeunload", (event) => {
  if (shelf.isBehind || (page.isRunning && page.hasUnsavedWork)) event.preventDefault();
});
start().catch((error) => halt(STOPPED, error));
