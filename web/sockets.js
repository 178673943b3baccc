// The game's WebSockets, by number. The other half is src/host/browser_socket.rs.
"use strict";

/* exported Sockets */
class Sockets {
  /** @type {Map<number, {socket?: WebSocket, unsent: string[], heard: string[], ending: string | null}>} */
  #all = new Map();
  #count = 0;
  #wake;

  /** @param {() => void} wake Asks for a frame. */
  constructor(wake) {
    this.#wake = wake;
  }

  /** @param {string} url */
  open(url) {
    /** @type {{socket?: WebSocket, unsent: string[], heard: string[], ending: string | null}} */
    const line = { unsent: [], heard: [], ending: null };
    this.#all.set(++this.#count, line);
    try {
      line.socket = new WebSocket(url);
    } catch (error) {
      const isMixed = error instanceof DOMException && error.name === "SecurityError";
      line.ending = isMixed ? "a page that came by https can only reach a server that has https" : "that is not the address of a server";
      return this.#count;
    }
    // A browser does not tell a page why it could not connect.
    let ending = "no server answers at that address; check it, and that you are on the right network";
    line.socket.onopen = () => {
      ending = "the connection was lost";
      for (const text of line.unsent.splice(0)) line.socket?.send(text);
    };
    line.socket.onmessage = ({ data }) => {
      line.heard.push(String(data));
      this.#wake();
    };
    line.socket.onclose = () => {
      line.ending = ending;
      this.#wake();
    };
    return this.#count;
  }

  /**
   * @param {number} number
   * @param {string} text
   */
  send(number, text) {
    const line = this.#all.get(number);
    if (line?.socket?.readyState === WebSocket.OPEN) line.socket.send(text);
    else line?.unsent.push(text);
  }

  /** @param {number} number */
  receive(number) {
    return this.#all.get(number)?.heard.shift() ?? null;
  }

  /**
   * Why there will be no more messages, once that is so.
   * @param {number} number
   */
  ending(number) {
    return this.#all.get(number)?.ending ?? null;
  }

  /** @param {number} number */
  close(number) {
    this.#all.get(number)?.socket?.close();
    this.#all.delete(number);
  }
}
