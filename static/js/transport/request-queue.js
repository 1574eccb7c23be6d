/** @import { Message } from "../core/types.js" */

const PIECE = 256 * 1024;
const BUFFERED_PIECES = 16;
/** While one of these is under way, only the newest of its kind need follow. */
const REPLACEABLE = new Set(["seek", "view", "speed"]);
/** The page shows these as done at once, so they outlast Cancel and a lost socket. */
export const SETTINGS = new Set(["speed", "view"]);

/**
 * @typedef {object} Request
 * @property {Message} message
 * @property {Blob | Promise<Blob | undefined> | undefined} payload
 * @property {boolean} isQuery
 * @property {number} seq 0 until it is sent.
 * @property {(value: any) => void} resolve
 * @property {(error: Error) => void} reject
 */

/** @param {Request} request */
function isCancellable({ message, payload, seq }) {
  return Boolean(payload) || (!seq && !SETTINGS.has(message.type));
}

/** Sends requests in order and keeps each until it is answered, so that a new socket can carry on with them. */
export class Requests {
  /** @type {Request[]} */
  #waiting = [];
  /** @type {WebSocket | null} */
  #socket = null;
  #seq = 0;
  #sending = false;
  #onUpload;

  /** @param {(done: number, total: number) => void} onUpload */
  constructor(onUpload) {
    this.#onUpload = onUpload;
  }

  /**
   * @param {Message} message
   * @param {Request["payload"]} payload
   * @param {boolean} isQuery
   * @returns {Promise<any>}
   */
  add(message, payload, isQuery) {
    return new Promise((resolve, reject) => {
      const request = { message, payload, isQuery, seq: 0, resolve, reject };
      const last = this.#waiting.at(-1);
      if (message.type === "cancel") this.#settle(isCancellable, null);
      else if (isQuery) this.#settle((other) => !other.seq && other.message.type === message.type, null);
      else if (last && !last.seq && last.message.type === message.type && REPLACEABLE.has(message.type)) {
        this.#settle((other) => other === last, null);
      }
      this.#waiting.push(request);
      this.#sendAll();
    });
  }

  /**
   * @param {WebSocket | null} socket
   * @param {() => void} [restore] Adds what must go before the requests that are still waiting.
   */
  use(socket, restore) {
    const unanswered = this.#waiting.splice(0).filter(({ message }) => !restore || !("goal" in message));
    this.#socket = null;
    restore?.();
    this.#waiting.push(...unanswered);
    for (const request of this.#waiting) request.seq = 0;
    this.#socket = socket;
    this.#sendAll();
  }

  /** @param {number} ack Every command up to this one has been carried out. */
  acknowledge(ack) {
    this.#settle(({ seq, isQuery }) => !isQuery && seq > 0 && seq <= ack, true);
    this.#sendAll();
  }

  /**
   * @param {number} seq
   * @param {unknown} outcome
   */
  answer(seq, outcome) {
    this.#settle((request) => seq > 0 && request.seq === seq, outcome);
    this.#sendAll();
  }

  /**
   * @param {(request: Request) => boolean} applies
   * @param {unknown} outcome
   */
  #settle(applies, outcome) {
    for (const request of this.#waiting.filter(applies)) {
      this.#waiting.splice(this.#waiting.indexOf(request), 1);
      if (outcome instanceof Error) request.reject(outcome);
      else request.resolve(outcome);
    }
  }

  #next() {
    const unsent = this.#waiting.filter(({ seq }) => !seq);
    return unsent.find((request) => {
      const { type } = request.message;
      const mayWait = request.isQuery || (REPLACEABLE.has(type) && request === unsent.findLast((r) => !r.isQuery));
      return !mayWait || !this.#waiting.some((other) => other.seq && other.message.type === type);
    });
  }

  async #sendAll() {
    if (this.#sending) return;
    this.#sending = true;
    for (let request = this.#next(); request && this.#socket?.readyState === WebSocket.OPEN; request = this.#next()) {
      this.#seq += 1;
      request.seq = this.#seq;
      if (request.payload) await this.#upload(request, this.#socket);
      else this.#socket.send(JSON.stringify({ ...request.message, seq: request.seq }));
    }
    this.#sending = false;
  }

  /**
   * @param {Request} request
   * @param {WebSocket} socket
   */
  async #upload(request, socket) {
    const payload = (await request.payload) ?? new Blob();
    const isWanted = () => socket.readyState === WebSocket.OPEN && this.#waiting.includes(request);
    if (isWanted()) socket.send(JSON.stringify({ ...request.message, seq: request.seq, size: payload.size }));
    const batch = PIECE * BUFFERED_PIECES;
    try {
      for (let start = 0; start < payload.size && isWanted(); start += batch) {
        if (payload.size > PIECE && !request.isQuery) this.#onUpload(start, payload.size);
        const bytes = new Uint8Array(await payload.slice(start, start + batch).arrayBuffer());
        for (let at = 0; at < bytes.length && isWanted(); at += PIECE) socket.send(bytes.subarray(at, at + PIECE));
        while (socket.bufferedAmount > batch / 2 && isWanted()) await new Promise((go) => setTimeout(go, 5));
      }
    } catch {
      this.answer(request.seq, new Error("The browser could not read this file. It may be a folder, or have moved."));
    }
  }
}
