// From a turn to the elements of the page. All words go in as text, never as markup.

import { same } from "./turn.js";

/** @import { Line, Page, Piece, Square } from "./connection.js" */
/** @import { Turn } from "./turn.js" */

/** @param {string} id */
export const part = (id) => /** @type {HTMLElement} */ (document.getElementById(id));

/**
 * @param {string} tag
 * @param {object} properties
 * @param {(Node | string | false | null | undefined)[]} children
 */
function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.flatMap((child) => (child ? [child] : [])));
  return element;
}

/** @param {Record<string, unknown>} flags */
const classes = (flags) => Object.keys(flags).filter((name) => flags[name]).join(" ");

/** @type {(page: Page, path: string, className?: string) => HTMLElement} */
const picture = (page, path, className = "") => make("img", { src: page.pictures + path, alt: "", className });

/** @param {Page} page */
const mask = (page) => picture(page, "sprite/icon_mask/azure", "mask");

/** @param {Line} line */
const spans = (line) => line.map(({ text, colour }) => (colour ? make("b", { className: colour }, text) : text));

/** @param {Piece} piece */
const title = (piece) => (piece.name === piece.owner ? piece.name : `${piece.owner}’s ${piece.name}`);

/**
 * Keeps each element that has not changed, so that a screen reader keeps its place and a finger its target.
 * @param {string} id
 * @param {HTMLElement[]} children
 */
function fill(id, children) {
  const parent = part(id);
  children.forEach((child, index) => {
    const old = /** @type {HTMLElement | undefined} */ (parent.children[index]);
    if (old?.isEqualNode(child)) return void (old.onclick = child.onclick);
    const hadFocus = old === document.activeElement;
    if (old) old.replaceWith(child);
    else parent.append(child);
    if (hadFocus) child.focus({ preventScroll: true });
  });
  while (parent.children.length > children.length) parent.lastElementChild?.remove();
}

/** @type {(id: string, words: string) => void} */
export function say(id, words) {
  if (part(id).textContent !== words) part(id).textContent = words;
}

/**
 * @param {Turn} turn
 * @param {{endTurn: () => void, takeBack: () => void}} actions
 */
export function draw(turn, actions) {
  const { page, piece } = turn;
  if (!page) return;
  part("match").className = classes({ [page.seats[page.side ?? -1]?.colour ?? "watching"]: true, "my-turn": page.isMyTurn, casting: turn.spell });
  say("headline", page.headline);
  document.title = page.isMyTurn ? "Your turn · Wizard Arena" : "Wizard Arena";
  const seats = page.seats.map(({ name, colour, note, active }, side) => {
    const notes = [side === page.side && "you", note].filter(Boolean).join(" · ");
    const seat = make("li", { className: colour }, make("b", {}, name), make("small", {}, notes));
    seat.setAttribute("aria-current", String(active));
    return seat;
  });
  fill("seats", seats);
  const goals = page.goals.map(({ words, progress, result, isOptional }) => {
    const state = result ?? progress;
    return make("li", { className: result ?? "" }, `${isOptional ? "★" : "⚑"} ${words} `, make("b", {}, state ?? ""));
  });
  fill("goals", goals);
  fill("speech", [...page.speech, ...(page.outcome ? [page.outcome] : [])].map((words) => make("p", {}, words)));
  drawBoard(turn, page);
  fill("latest", page.log.slice(0, 1).map((line) => make("span", {}, ...spans(line))));
  fill("log", page.log.map((line) => make("li", {}, ...spans(line))));

  const army = page.pieces.filter((one) => one.isMine).map((one) => {
    const properties = { className: classes({ done: one.isDone && page.isMyTurn }), onclick: () => turn.take(one.at) };
    const label = [one.name, one.isIllusion && "illusion", one.isDone && page.isMyTurn && "finished"].filter(Boolean).join(", ");
    return pressed(make("button", properties, picture(page, one.picture), one.name, one.isIllusion && mask(page)), one === piece, label);
  });
  const wasInHand = part("army").querySelector("[aria-pressed=true]");
  fill("army", army);
  const inHand = part("army").querySelector("[aria-pressed=true]");
  if (inHand !== wasInHand && page.isMyTurn) inHand?.scrollIntoView({ block: "nearest", inline: "nearest" });
  const hand = (piece?.hand ?? []).map((spell) => {
    const properties = { className: classes({ hindered: page.isMyTurn && (spell.hindrance || piece?.isDone) }), onclick: () => turn.open(spell.id) };
    const words = make("span", {}, make("b", { className: spell.alignment }, spell.name), `${spell.chance}% · ${spell.alignment}`);
    const button = make("button", properties, picture(page, spell.picture), words);
    return pressed(button, spell.id === turn.spell, `${spell.name}, ${spell.chance}%, ${spell.alignment}`);
  });
  fill("hand", hand);
  say("about", about(turn, page));
  fill("choices", buttons(turn, page, actions));
}

/** @type {(button: HTMLElement, isPressed: boolean, label: string) => HTMLElement} */
function pressed(button, isPressed, label) {
  button.setAttribute("aria-pressed", String(isPressed));
  button.setAttribute("aria-label", label);
  return button;
}

/** @type {(turn: Turn, page: Page) => void} */
function drawBoard(turn, page) {
  const grounds = new Map(page.squares.map((square) => [`${square.at}`, square]));
  const pieces = new Map(page.pieces.map((piece) => [`${piece.at}`, piece]));
  const [lit, targets, area] = [turn.orders?.squares, turn.orders?.targets, turn.orders?.area].map((all) => new Set(all?.map(String)));
  const marked = new Set(page.goals.flatMap((goal) => goal.squares.map(String)));
  const squares = Array.from({ length: page.width * page.height }, (_, index) => {
    /** @type {Square} */
    const at = [index % page.width, Math.floor(index / page.width)];
    const [ground, piece, isOffered] = [grounds.get(`${at}`), pieces.get(`${at}`), lit.has(`${at}`) || targets.has(`${at}`)];
    const className = classes({
      square: true,
      [ground?.ground ?? "floor"]: true,
      [piece?.colour ?? ground?.colour ?? "nobodys"]: true,
      occupied: piece,
      owned: !piece && ground?.colour,
      doomed: ground?.isDoomed,
      goal: marked.has(`${at}`),
      done: piece?.isMine && piece.isDone && page.isMyTurn,
      lit: lit.has(`${at}`),
      target: targets.has(`${at}`),
      area: area.has(`${at}`),
      held: piece && page.isMyTurn && same(at, turn.from),
      aimed: same(at, turn.to),
    });
    const square = make(
      "button",
      { className, id: `square-${at[0]}-${at[1]}`, onclick: () => turn.tap(at) },
      ...(ground?.pictures ?? []).map((path) => picture(page, path)),
      piece && picture(page, piece.picture, "token"),
      piece?.isIllusion && mask(page),
      piece?.life && make("meter", { max: piece.life[1], value: piece.life[0] }),
    );
    const words = [isOffered && "Can be chosen", piece && title(piece), ground?.words, `column ${at[0] + 1}, row ${at[1] + 1}`];
    square.setAttribute("aria-label", words.filter(Boolean).join(", "));
    // A screen reader is spared the bare floor.
    if (!(piece || ground || isOffered)) square.setAttribute("aria-hidden", "true");
    if (!(piece || isOffered)) square.tabIndex = -1;
    return square;
  });
  part("board").style.setProperty("--width", `${page.width}`);
  part("board").style.setProperty("--height", `${page.height}`);
  fill("board", squares);
}

/** @type {(turn: Turn, page: Page) => string} */
function about({ piece, chosenSpell: spell, to, orders }, page) {
  const there = page.pieces.find((one) => same(one.at, to));
  const ground = page.squares.find((one) => same(one.at, to));
  const words = [];
  if (to) words.push(orders?.whyNot, orders?.choices[0]?.note, there && `${title(there)}: ${there.words}`, ground?.words);
  if (spell && !there) words.push(page.isMyTurn && spell.hindrance, `${spell.name}: ${spell.words}`);
  if (spell && !to && orders?.choices.length === 0) words.unshift("Tap a marked square");
  if (!spell && !to && piece) {
    const advice = piece.isDone ? "This piece has finished for the turn" : `Tap a lit square${piece.hand.length ? ", or a spell" : ""}`;
    words.push(page.isMyTurn && advice, `${piece.name}: ${piece.words}`);
  }
  if (page.side === null && !to) words.push("You are watching. Tap a square to learn what is there");
  return words.filter(Boolean).map((sentence) => `${sentence}`.replace(/\.?$/, ".")).join(" ");
}

/** @type {(turn: Turn, page: Page, actions: {endTurn: () => void, takeBack: () => void}) => HTMLElement[]} */
function buttons(turn, page, actions) {
  /** @type {(className: string, onclick: () => void, ...children: (Node | string | null)[]) => HTMLElement} */
  const button = (className, onclick, ...children) => make("button", { className, onclick, disabled: turn.isBusy }, ...children);
  if (page.isHandedOver) return [button("gold", actions.takeBack, "Take your seat back")];
  if (!page.isMyTurn) return [];
  const choices = (turn.orders?.choices ?? []).map(({ words, odds, isIllusion, commands }) =>
    button(isIllusion ? "magic" : "gold", () => turn.give(commands), words, odds && make("small", {}, odds)),
  );
  if (turn.spell || choices.length > 0) return [button("minor", () => turn.open(null), "Back"), ...choices];
  const undo = Object.assign(button("", () => turn.give([{ do: "undo" }]), "Undo"), { disabled: turn.isBusy || !page.canUndo });
  return [undo, button(page.pieces.some((piece) => piece.isMine && !piece.isDone) ? "" : "gold", actions.endTurn, "End turn")];
}
