// What the player is in the middle of: a piece, perhaps a spell, and perhaps a square. The server says what each allows.

/** @import { Connection, Orders, Page, Piece, Square } from "./connection.js" */

/** @type {(one: Square | null | undefined, other: Square | null | undefined) => boolean} */
export const same = (one, other) => Boolean(one && other && one[0] === other[0] && one[1] === other[1]);

export class Turn {
  /** @type {Page | null} */
  page = null;
  /** @type {Square | null} The square of the piece in hand. */
  from = null;
  /** @type {string | null} */
  spell = null;
  /** @type {Square | null} */
  to = null;
  /** @type {Orders | null} */
  orders = null;
  /** Whether an order is on its way. */
  isBusy = false;
  /** @type {Square | null} Where the piece in hand is going. */
  #going = null;
  #questions = 0;
  #ask;
  #onChange;

  /**
   * @param {Connection["ask"]} ask
   * @param {() => void} onChange
   */
  constructor(ask, onChange) {
    this.#ask = ask;
    this.#onChange = onChange;
  }

  /** @returns {Piece | undefined} */
  get piece() {
    return this.page?.pieces.find((piece) => piece.isMine && same(piece.at, this.from));
  }

  get chosenSpell() {
    return this.piece?.hand.find((spell) => spell.id === this.spell);
  }

  /** @param {Page} page */
  show(page) {
    const [before, mine] = [this.page, page.pieces.filter((piece) => piece.isMine)];
    this.page = page;
    // Out of turn, somebody may be reading a spell.
    if ((before?.seq !== page.seq && page.isMyTurn) || before?.isMyTurn !== page.isMyTurn || !this.piece) {
      const ready = mine.filter((piece) => !piece.isDone && page.isMyTurn);
      const kept = before?.isMyTurn ? ready.find((piece) => same(piece.at, this.#going) || same(piece.at, this.from)) : null;
      [this.from, this.spell, this.to] = [(kept ?? ready[0] ?? mine[0])?.at ?? null, null, null];
    }
    this.#look();
  }

  /** @param {Square} at */
  take(at) {
    // A second tap on the piece in hand is for what it can do where it stands.
    [this.to, this.from, this.spell] = [same(at, this.from) && !this.spell && !same(at, this.to) ? at : null, at, null];
    this.#look();
  }

  /** @param {string | null} spell */
  open(spell) {
    [this.spell, this.to] = [spell === this.spell ? null : spell, null];
    this.#look();
  }

  /** @param {Square} at */
  tap(at) {
    const isOwn = this.page?.pieces.some((piece) => piece.isMine && same(piece.at, at));
    if (isOwn && !this.spell && !this.orders?.targets.some((target) => same(target, at))) return this.take(at);
    this.to = at;
    this.#look();
  }

  /**
   * Sends each when the one before is answered, and stops at a refusal.
   * @param {object[]} commands
   */
  async give(commands) {
    if (this.isBusy || !this.page) return;
    [this.isBusy, this.#going] = [true, this.to];
    this.#onChange();
    let seq = this.page.seq;
    for (const command of commands) {
      const page = await this.#ask({ ...command, seq });
      if (!page) break;
      seq = page.seq;
    }
    [this.isBusy, this.#going] = [false, null];
    this.#look();
  }

  async #look() {
    const question = ++this.#questions;
    // The lit squares stay until the new ones come, but a button for the last square must not.
    const asks = this.page?.isMyTurn && this.piece?.isDone === false && !this.isBusy && !this.chosenSpell?.hindrance;
    this.orders = asks && this.orders ? { ...this.orders, choices: [], whyNot: null } : null;
    this.#onChange();
    if (!asks) return;
    const orders = await this.#ask({ do: "orders", from: this.from, spell: this.spell, to: this.to });
    if (question !== this.#questions) return;
    this.orders = orders;
    this.#onChange();
  }
}
