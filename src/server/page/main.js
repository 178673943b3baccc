// From a link or a room code to a seat, and the page's own buttons.

import { Connection, claim } from "./connection.js";
import { draw, part, say } from "./draw.js";
import { Turn } from "./turn.js";

/** @import { Page } from "./connection.js" */

/** In milliseconds. After an order or a change of turn, the buttons are others, so a second tap is not for them. */
const GLANCE = 400;

const dialog = (/** @type {string} */ id) => /** @type {HTMLDialogElement} */ (part(id));
const field = (/** @type {string} */ id) => /** @type {HTMLInputElement} */ (part(id));
const anchor = (/** @type {string} */ id) => /** @type {HTMLAnchorElement} */ (part(id));

/** A browser may refuse storage. The link in its address bar then still holds the seat. */
const memory = {
  /** @param {string} key */
  get(key) {
    try {
      return localStorage.getItem(`arena-phone/${key}`);
    } catch {
      return null;
    }
  },
  /** @type {(key: string, value: string) => boolean} */
  set(key, value) {
    try {
      localStorage.setItem(`arena-phone/${key}`, value);
      return true;
    } catch {
      return false;
    }
  },
};

let troubleTimer = 0;
let isTroubleLasting = false;

/** @type {(why: string, lasts: boolean) => void} */
function complain(why, lasts) {
  say("trouble", `${why[0].toUpperCase()}${why.slice(1)}.`);
  [part("trouble").hidden, isTroubleLasting] = [false, lasts];
  clearTimeout(troubleTimer);
  if (!lasts) troubleTimer = setTimeout(() => (part("trouble").hidden = true), 5000);
}

/** @type {(question: string, reasons: string[], yes: string) => Promise<boolean>} */
function confirmed(question, reasons, yes) {
  say("asked", question);
  say("reasons", reasons.join("\n"));
  say("yes", yes);
  dialog("question").returnValue = "";
  dialog("question").showModal();
  return new Promise((resolve) => (dialog("question").onclose = () => resolve(dialog("question").returnValue === "yes")));
}

/** @type {(id: string, token: string | null) => void} */
function play(id, token) {
  let [shutUntil, timeUp, wantsName] = [0, Infinity, !memory.get("name")];
  const shut = () => (shutUntil = performance.now() + GLANCE);
  /** @type {(question: string, reasons: string[], yes: string, command: object) => Promise<void>} */
  const giveIfSure = async (question, reasons, yes, command) => {
    const seq = turn.page?.seq;
    if ((reasons.length === 0 || (await confirmed(question, reasons, yes))) && seq === turn.page?.seq) turn.give([command]);
  };
  const handOver = (/** @type {string} */ to) => connection.ask({ do: "hand_over", side: turn.page?.side, to });
  const actions = {
    endTurn: () => giveIfSure("End the turn?", turn.page?.warnings ?? [], "End turn", { do: "end_turn" }),
    takeBack: () => handOver("human"),
  };
  const turn = new Turn((request) => connection.ask(request), () => draw(turn, actions));
  const showClock = () => {
    const left = Math.max(0, Math.ceil((timeUp - performance.now()) / 1000));
    say("clock", left < Infinity ? `${Math.floor(left / 60)}:${`${left % 60}`.padStart(2, "0")}` : "");
  };
  const showNaming = () => (part("naming").hidden = turn.page?.side === null || !(wantsName || turn.page?.isFilling));

  /** @param {Page} page */
  const show = (page) => {
    if (isTroubleLasting) [part("trouble").hidden, isTroubleLasting] = [true, false];
    if (page.isMyTurn && !turn.page?.isMyTurn) {
      shut();
      if (navigator.userActivation?.hasBeenActive) navigator.vibrate?.(80);
    }
    // The last to join has had no wait in which to give a name, so it is offered until they have played.
    wantsName &&= !(turn.page?.isMyTurn && !page.isMyTurn);
    if (page.seq !== turn.page?.seq) dialog("question").close();
    timeUp = performance.now() + 1000 * (page.timeLeft ?? Infinity);
    [part("door").hidden, part("match").hidden] = [true, false];
    turn.show({ ...page, pictures: `api/matches/${id}/${page.pictures}` });
    field("name").placeholder = page.seats[page.side ?? -1]?.name ?? "";
    for (const name of ["rename", "hand-over", "resign", "elsewhere"]) part(name).hidden = page.side === null || page.isOver;
    field("resign").disabled = !page.isMyTurn;
    part("full").hidden = !page.hasSite;
    showNaming();
    showClock();
  };
  const connection = new Connection(id, token, show, complain);
  setInterval(showClock, 250);

  /** @param {Event} event */
  const keepOutSlips = (event) => {
    if (!(event.target instanceof Element && event.target.closest("#choices, #question"))) return;
    if (performance.now() > shutUntil) return void shut();
    event.preventDefault();
    event.stopPropagation();
  };
  document.addEventListener("click", keepOutSlips, { capture: true });

  const place = token ? `#${id}.${token}` : `#${id}`;
  [anchor("full").href, anchor("elsewhere").href] = [`play/${place}`, place];
  part("zoom").onclick = () => {
    part("zoom").setAttribute("aria-pressed", String(part("board").classList.toggle("zoomed")));
    document.querySelector(".aimed, .held, .occupied")?.scrollIntoView({ block: "center", inline: "center" });
  };
  part("more").onclick = () => dialog("menu").showModal();
  part("menu").onclick = () => dialog("menu").close();
  part("hand-over").onclick = () => handOver("adept");
  part("resign").onclick = () => giveIfSure("Resign?", ["You leave the match, and lose it."], "Resign", { do: "resign" });
  part("rename").onclick = () => {
    wantsName = true;
    showNaming();
    part("naming").scrollIntoView();
  };
  part("naming").onsubmit = async (event) => {
    event.preventDefault();
    const name = field("name").value;
    if (name.trim() && !(await connection.ask({ do: "name", name }))) return;
    if (name.trim()) memory.set("name", name);
    wantsName = false;
    field("name").blur();
    showNaming();
  };
}

/** @param {string} code */
async function takeSeat(code) {
  // It is kept before it is sent, so that asking again gets the same seat.
  const token = memory.get(code) ?? Array.from(crypto.getRandomValues(new Uint8Array(16)), (byte) => byte.toString(16).padStart(2, "0")).join("");
  const isKept = memory.set(code, token);
  try {
    const { id, side } = await claim(code, token, memory.get("name"));
    // The address is left as the room's if it can be, so that sharing it gives no seat away.
    if (!isKept && side !== null) history.replaceState(null, "", `#${id}.${token}`);
    memory.set("last", code);
    play(id, side === null ? null : token);
    if (side === null) complain("every seat is taken, so you are watching", false);
  } catch (error) {
    complain(error instanceof Error ? error.message : `${error}`, true);
    [part("door").hidden, field("code").value] = [false, code];
  }
}

const [place, token = null] = location.hash.slice(1).split(".");
addEventListener("hashchange", () => location.reload());
part("door").onsubmit = (event) => {
  event.preventDefault();
  history.replaceState(null, "", `#${encodeURIComponent(field("code").value.toUpperCase())}`);
  location.reload();
};
if (place.length >= 16) play(place, token);
else if (place) takeSeat(place.toUpperCase());
else {
  part("door").hidden = false;
  [anchor("last").hidden, anchor("last").href] = [!memory.get("last"), `#${memory.get("last")}`];
}
