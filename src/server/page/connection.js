// The socket to a match, which comes back by itself, and the shapes of what the server sends down it.

/** @typedef {[number, number]} Square */
/** @typedef {{text: string, colour: string | null}[]} Line */
/** @typedef {{id: string, name: string, chance: number, alignment: string, picture: string, words: string, hindrance: string | null}} Spell */
/**
 * @typedef {object} Piece
 * @property {Square} at
 * @property {string} name
 * @property {string} owner
 * @property {string} colour
 * @property {string} picture
 * @property {string} words
 * @property {[number, number] | null} life
 * @property {boolean} isMine
 * @property {boolean} isDone
 * @property {boolean} isIllusion
 * @property {Spell[]} hand
 */
/**
 * @typedef {object} Page
 * @property {number} seq
 * @property {number | null} side
 * @property {boolean} hasSite
 * @property {string} headline
 * @property {boolean} isMyTurn
 * @property {boolean} isFilling
 * @property {boolean} isOver
 * @property {boolean} isHandedOver
 * @property {boolean} canUndo
 * @property {number | null} timeLeft
 * @property {string[]} warnings
 * @property {{name: string, colour: string, note: string, active: boolean}[]} seats
 * @property {{words: string, progress: string | null, result: "met" | "failed" | null, isOptional: boolean, squares: Square[]}[]} goals
 * @property {string | null} outcome Why a match with goals has ended.
 * @property {string[]} speech
 * @property {string} pictures The folder that the paths of pictures are from, within the match's own.
 * @property {number} width
 * @property {number} height
 * @property {{at: Square, ground: string, colour: string | null, isDoomed: boolean, pictures: string[], words: string}[]} squares
 * @property {Piece[]} pieces
 * @property {Line[]} log
 */
/** @typedef {{words: string, odds: string | null, note: string, isIllusion: boolean, commands: object[]}} Choice */
/** @typedef {{squares: Square[], targets: Square[], area: Square[], whyNot: string | null, choices: Choice[]}} Orders */

export const VERSION = 1;
/** In milliseconds. */
const RETRY = 1500;
const PATIENCE = 8000;
const UNREACHABLE = "the game cannot be reached; check that it is still running, and that this phone is on its network";

/** @param {string} path */
const open = (path) => new WebSocket(new URL(`api/${path}`, location.href).href.replace(/^http/, "ws"));

/**
 * Asks a room for a seat.
 * @param {string} code
 * @param {string} token
 * @param {string | null} name
 * @returns {Promise<{id: string, side: number | null}>}
 */
export function claim(code, token, name) {
  return new Promise((resolve, reject) => {
    const socket = open(`rooms/${encodeURIComponent(code)}/socket`);
    socket.onopen = () => socket.send(JSON.stringify({ token, name, client: "phone", version: VERSION }));
    socket.onmessage = ({ data }) => {
      const answer = JSON.parse(data);
      if (answer.type === "error") reject(new Error(answer.error));
      else resolve(answer);
    };
    socket.onclose = () => reject(new Error(UNREACHABLE));
    setTimeout(() => socket.close(), PATIENCE);
  });
}

export class Connection {
  #id;
  #token;
  #onPage;
  #onTrouble;
  /** @type {WebSocket | null} */
  #socket = null;
  #isFinished = false;
  #asks = 0;
  /** @type {Map<number, (answer: any) => void>} */
  #waiting = new Map();

  /**
   * @param {string} id
   * @param {string | null} token
   * @param {(page: Page) => void} onPage
   * @param {(why: string, lasts: boolean) => void} onTrouble One that `lasts` does so until the next page.
   */
  constructor(id, token, onPage, onTrouble) {
    this.#id = id;
    this.#token = token;
    this.#onPage = onPage;
    this.#onTrouble = onTrouble;
    this.#connect();
    // A phone that has slept may hold a socket that is long dead. A question with no answer finds that out.
    const check = () => document.hidden || this.#socket?.readyState !== WebSocket.OPEN || this.ask({ do: "ping" });
    document.addEventListener("visibilitychange", check);
    setInterval(check, 15_000);
  }

  /**
   * Gives the answer, or null after telling why there is none.
   * @param {object} request
   * @returns {Promise<any>}
   */
  async ask(request) {
    const [socket, ask] = [this.#socket, ++this.#asks];
    if (socket?.readyState !== WebSocket.OPEN) return null;
    socket.send(JSON.stringify({ ...request, ask }));
    const timer = setTimeout(() => this.#lose(socket), PATIENCE);
    const answer = await new Promise((resolve) => this.#waiting.set(ask, resolve));
    clearTimeout(timer);
    this.#waiting.delete(ask);
    return answer;
  }

  #connect() {
    const socket = (this.#socket = open(`matches/${encodeURIComponent(this.#id)}/socket`));
    const timer = setTimeout(() => this.#lose(socket), PATIENCE);
    socket.onopen = () => {
      clearTimeout(timer);
      this.ask({ do: "join", token: this.#token, client: "phone", version: VERSION }).then((page) => page ?? this.#lose(socket));
    };
    socket.onclose = () => this.#lose(socket);
    socket.onmessage = ({ data }) => {
      const message = JSON.parse(data);
      this.#isFinished ||= message.final === true;
      if (message.type === "page") this.#onPage(message);
      if (message.type === "error") this.#onTrouble(message.error, this.#isFinished);
      this.#waiting.get(message.ask)?.(message.type === "error" ? null : message);
    };
  }

  /** @param {WebSocket} socket */
  #lose(socket) {
    if (socket !== this.#socket) return;
    [this.#socket, socket.onmessage] = [null, null];
    socket.close();
    this.#waiting.forEach((resolve) => resolve(null));
    if (this.#isFinished) return;
    this.#onTrouble(`${UNREACHABLE}. This page keeps trying, and nothing is lost`, true);
    setTimeout(() => this.#connect(), RETRY);
  }
}
