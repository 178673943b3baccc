// What miniquad's gl.js leaves out of the mouse and the keyboard. `canvas`, `wasm_exports` and `SAPP_` names are its.
"use strict";

/** The letters that the game uses with Ctrl or Cmd. The rest stay the browser's. */
const SHORTCUTS = ["a", "s", "u", "y", "z"];
/** How far a touchpad scrolls for one turn of a wheel, in pixels. */
const NOTCH = 40;
const ENTER = 257;
/** In bytes. The game refuses a file of this size, so there is no need to fill its memory with more. */
const TOO_LARGE = (32 << 20) + 1;

/** Call it once the game is running. `wake` asks for a frame. */
function listenForInput(wake) {
  const before = (name, listener) => window.addEventListener(name, listener, { capture: true, passive: false });
  const stirring = "mousemove mousedown mouseup wheel keydown keyup input touchstart touchmove touchend touchcancel";
  for (const name of [...stirring.split(" "), "resize"]) before(name, wake);

  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  // So that a drag ends even if it is let go outside the window.
  canvas.addEventListener("pointerdown", (event) => canvas.setPointerCapture(event.pointerId));
  canvas.addEventListener("touchstart", () => canvas.focus());
  // Browsers allow sound only after one of these.
  for (const name of ["pointerup", "keydown"]) before(name, () => audio_context?.resume());

  const control = (letter, shift) =>
    wasm_exports.key_down(letter.toUpperCase().charCodeAt(0), SAPP_MODIFIER_CTRL | (shift ? SAPP_MODIFIER_SHIFT : 0));
  before("keydown", (event) => {
    if (event.target !== canvas) return;
    const isCommand = (event.ctrlKey || event.metaKey) && !event.altKey;
    if (isCommand && SHORTCUTS.includes(event.key.toLowerCase())) {
      event.preventDefault();
      control(event.key, event.shiftKey);
    }
    if (isCommand || event.key === "F5") event.stopPropagation();
  });

  let scrolled = 0;
  before("wheel", (event) => {
    scrolled += event.deltaMode === WheelEvent.DOM_DELTA_PIXEL ? event.deltaY : NOTCH;
    if (Math.abs(scrolled) >= NOTCH) return void (scrolled = 0);
    event.preventDefault();
    event.stopPropagation();
  });

  // A canvas brings up no on-screen keyboard, so a real field stands in for the game's.
  const field = document.querySelector("#keyboard");
  field.addEventListener("input", () => {
    control("u");
    for (const letter of field.value) wasm_exports.key_press(letter.codePointAt(0));
  });
  field.addEventListener("blur", () => (field.value = ""));
  field.addEventListener("keydown", (event) => {
    if (event.key !== "Enter") return;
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
