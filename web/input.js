// What miniquad's gl.js leaves out of the mouse and the keyboard. `canvas`, `wasm_exports` and `SAPP_` names are its.
"use strict";

/** The letters that the game uses with Ctrl or Cmd. The rest stay the browser's. */
const SHORTCUTS = ["a", "c", "s", "u", "x", "y", "z"];
/** How far a touchpad scrolls for one turn of a wheel, in pixels. */
const NOTCH = 40;
const [ENTER, BACKSPACE] = [257, 259];
/** In bytes. The game refuses a file of this size, so there is no need to fill its memory with more. */
const TOO_LARGE = (32 << 20) + 1;

/** A canvas takes no accents, input methods or pasting, and brings up no on-screen keyboard. So this does. */
const field = document.querySelector("#keyboard");

/**
 * With keys, the field is out of sight and only passes letters on. For a finger it shows, and holds the whole text.
 * @param {string | null} text What is in the game's own field, if one has the keyboard.
 * @param {boolean} byTouch
 */
function showTyped(text, byTouch) {
  const hasFocus = document.activeElement === field;
  if (text === null && hasFocus) canvas.focus();
  field.hidden = text === null;
  field.classList.toggle("unseen", !byTouch);
  if (text === null || hasFocus) return;
  field.value = byTouch ? text : "";
  if (!byTouch && document.activeElement === canvas) field.focus();
}

/** Call it once the game is running. `wake` asks for a frame. */
function listenForInput(wake) {
  const before = (name, listener) => window.addEventListener(name, listener, { capture: true, passive: false });
  const stirring = "mousemove mousedown mouseup wheel keydown keyup input compositionend touchstart touchmove touchend touchcancel";
  for (const name of [...stirring.split(" "), "resize"]) before(name, wake);

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // So that a drag ends even if it is let go outside the window.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("touchstart", () => canvas.focus());
  // Browsers allow sound only after one of these.
  for (const name of ["pointerup", "keydown"]) before(name, () => speaker?.wake());

  const control = (letter, shift) =>
    wasm_exports.key_down(letter.toUpperCase().charCodeAt(0), SAPP_MODIFIER_CTRL | (shift ? SAPP_MODIFIER_SHIFT : 0));
  const type = (text) => [...text].forEach((letter) => wasm_exports.key_press(letter.codePointAt(0)));
  const passesOn = (event) => event.target === field && field.classList.contains("unseen") && !event.isComposing;
  before("keydown", (event) => {
    if (event.target !== canvas && !passesOn(event)) return;
    // gl.js takes three keys by their places, which are other letters on other layouts.
    event.stopPropagation();
    const isLetter = [...event.key].length === 1;
    if (isLetter && (event.ctrlKey || event.metaKey) && !event.altKey) {
      const letter = (/[ -~]/.test(event.key) ? event.key : event.code.replace("Key", "")).toLowerCase();
      if (!SHORTCUTS.includes(letter)) return;
      event.preventDefault();
      control(letter, event.shiftKey);
    } else if (isLetter && event.target === canvas) {
      // Firefox would open Quick Find.
      if (!event.altKey) event.preventDefault();
      wasm_exports.key_down(into_sapp_keycode(event.code), 0, event.repeat);
      if (!event.altKey) type(event.key);
    } else if (!isLetter && !["F5", "Dead"].includes(event.key)) {
      canvas.onkeydown(event);
    }
  });

  let scrolled = 0;
  before("wheel", (event) => {
    scrolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : NOTCH;
    if (Math.abs(scrolled) >= NOTCH) return void (scrolled = 0);
    event.preventDefault();
    event.stopPropagation();
  });

  const handOn = (event) => {
    const text = field.value.replace(/\p{Cc}+/gu, " ");
    if (!field.classList.contains("unseen")) {
      control("a");
      wasm_exports.key_down(BACKSPACE, 0);
      type(text);
    } else if (!event.isComposing) {
      field.value = "";
      type(text);
    }
  };
  for (const name of ["input", "compositionend"]) field.addEventListener(name, handOn);
  // gl.js would call it off.
  field.addEventListener("paste", (event) => event.stopPropagation());
  field.addEventListener("keyup", (event) => canvas.onkeyup(event));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter" || event.isComposing) return;
    event.preventDefault();
    wasm_exports.key_down(ENTER, 0);
    canvas.focus();
  });

  // gl.js makes room for a byte a letter of a dropped file's name.
  const plain = (name) => name.replace(/[^ -~]/gu, encodeURIComponent);
  const drop = window.ondrop;
  const handOver = (chosen) => {
    const files = [...chosen].map((file) => new File([file.slice(0, TOO_LARGE)], plain(file.name)));
    drop({ preventDefault() {}, dataTransfer: { files } }).then(wake);
  };
  window.ondrop = (event) => {
    event.preventDefault();
    handOver(event.dataTransfer.files);
  };
  const chooser = document.querySelector("#chooser");
  chooser.addEventListener("change", () => {
    handOver(chooser.files);
    // So that the same file can be chosen again.
    chooser.value = "";
  });
}
