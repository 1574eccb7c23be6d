/** @import { Command, Query } from "../core/protocol.js" */
/** @import { Channel, Progress } from "../core/types.js" */
import { UNANNOUNCED_BYTES } from "../core/protocol.js";

const PIECE = 256 * 1024;
const BATCH = 16 * PIECE;
const UNREADABLE = "The browser could not read this file. It may be a folder, or have moved.";
/** While one of these commands is under way, only the newest of its kind need follow. */
const REPLACEABLE = new Set(["seek", "view", "speed"]);
/** Each of these queries is a download that the user asked for, so a newer one does not replace it. */
export const DOWNLOADS = new Set(["save", "export", "worksheet", "mark"]);
export const NEW_CORPUS = new Set(["open", "preset", "text"]);
/** The page shows these as done at once, so they outlast Cancel and a lost connection. */
export const SETTINGS = new Set(["speed", "view"]);

/**
 * @typedef {object} Extras
 * @property {Blob | Promise<Blob | undefined>} [payload]
 * @property {boolean} [isQuery]
 * @property {(progress: Progress) => void} [onProgress]
 *
 * @typedef {object} Pending
 * @property {Command | Query} message
 * @property {number} seq 0 until it is sent.
 * @property {boolean} [isSlow] Whether it has reported progress.
 * @property {boolean} [isResting] Whether it waits to be tried again.
 * @property {() => void} [resume] Set while its payload is being sent.
 * @property {(outcome: any) => void} settle
 *
 * @typedef {Extras & Pending} Request
 */

/** Sends requests in order and keeps each until it is answered, so that a new channel can carry on with them. */
export class RequestQueue {
  /** @type {Request[]} */
  #waiting = [];
  /** @type {Channel | null} */
  #channel = null;
  #seq = 0;
  #isSending = false;

  /**
   * @param {Command | Query} message
   * @param {Extras} extras
   * @returns {Promise<any>} Null if the request was cancelled, or replaced by a newer one.
   */
  add(message, extras = {}) {
    return new Promise((resolve, reject) => {
      const { type } = message;
      const last = this.#waiting.at(-1);
      const isUnsentTwin = (/** @type {Request} */ other) => !other.seq && other.message.type === type;
      if (type === "cancel") {
        this.#settle((other) => Boolean(other.resume) || (!other.seq && !SETTINGS.has(other.message.type)), null);
      } else if (NEW_CORPUS.has(type)) this.#settle((other) => Boolean(other.isResting), null);
      else if (extras.isQuery && !DOWNLOADS.has(type)) this.#settle(isUnsentTwin, null);
      else if (REPLACEABLE.has(type)) this.#settle((other) => other === last && isUnsentTwin(other), null);
      const settle = (/** @type {unknown} */ outcome) => (outcome instanceof Error ? reject : resolve)(outcome);
      // With no channel there is nothing more to cancel, and on the next one it would cancel the reopening.
      if (type === "cancel" && !this.#channel) return settle(true);
      this.#waiting.push({ ...extras, message, seq: 0, settle });
      this.#sendAll();
      if (type === "cancel") this.#channel?.interrupt?.();
    });
  }

  /**
   * Carries on over another channel, or waits for one.
   * @param {Channel | null} channel
   * @param {() => void} [restore] Adds what must go before the requests that are still waiting.
   */
  use(channel, restore) {
    this.#channel = null;
    // An earlier attempt to restore is out of date.
    if (restore) this.#settle(({ message }) => "goal" in message, null);
    const unanswered = this.#waiting.splice(0);
    restore?.();
    this.#waiting.push(...unanswered);
    for (const request of this.#waiting) {
      request.seq = 0;
      request.resume?.();
    }
    this.#channel = channel;
    this.#sendAll();
  }

  /**
   * Settles what the engine had been given when it ended, but for the settings, and waits for another channel.
   * @param {Error | null} outcome
   */
  abandon(outcome) {
    this.#settle(({ seq, message }) => seq > 0 && !SETTINGS.has(message.type), outcome);
    this.use(null);
  }

  /** @param {number} ack Every command up to this one has been carried out. */
  acknowledge(ack) {
    this.#settle(({ seq, isQuery }) => !isQuery && seq > 0 && seq <= ack, true);
    this.#sendAll();
  }

  /**
   * @param {number} seq
   * @param {unknown} outcome An error rejects the request.
   */
  answer(seq, outcome) {
    this.#settle((request) => seq > 0 && request.seq === seq, outcome);
    this.#sendAll();
  }

  /**
   * @param {number} seq
   * @param {Progress} progress
   */
  report(seq, progress) {
    const request = this.#find(seq);
    if (!request) return;
    request.isSlow = true;
    request.onProgress?.(progress);
    this.#sendAll();
  }

  /** @param {number} seq The engine has room for this request's payload. */
  sendPayload(seq) {
    this.#find(seq)?.resume?.();
  }

  /**
   * @param {number} seq
   * @param {number} milliseconds
   */
  retry(seq, milliseconds) {
    const request = this.#find(seq);
    if (!request) return;
    Object.assign(request, { seq: 0, isResting: true }).resume?.();
    if (this.#waiting.some((other) => other !== request && NEW_CORPUS.has(other.message.type))) {
      this.#settle((other) => other === request, null);
    }
    setTimeout(() => {
      request.isResting = false;
      this.#sendAll();
    }, milliseconds);
    this.#sendAll();
  }

  /** @param {number} seq */
  #find(seq) {
    return this.#waiting.find((request) => seq > 0 && request.seq === seq);
  }

  /**
   * @param {(request: Request) => boolean} applies
   * @param {unknown} outcome
   */
  #settle(applies, outcome) {
    for (const request of this.#waiting.filter(applies)) {
      this.#waiting.splice(this.#waiting.indexOf(request), 1);
      request.resume?.();
      request.settle(outcome);
    }
  }

  /** @param {Request} request */
  #mayGo(request) {
    const { type } = request.message;
    if (request.seq || request.isResting) return false;
    // An open may fail and be tried again, so what needs its run stays here until it has one.
    const earlier = this.#waiting.slice(0, this.#waiting.indexOf(request));
    const needsRun = !(SETTINGS.has(type) || type === "cancel" || type === "open");
    if (needsRun && earlier.some((other) => other.message.type === "open")) return false;
    const twin = earlier.find((other) => other.seq && other.message.type === type);
    if (!twin) return true;
    if (request.isQuery) return Boolean(twin.isSlow) && !DOWNLOADS.has(type);
    return !REPLACEABLE.has(type) || request !== this.#waiting.findLast((other) => !other.isQuery);
  }

  async #sendAll() {
    if (this.#isSending) return;
    this.#isSending = true;
    while (this.#channel) {
      const request = this.#waiting.find((candidate) => this.#mayGo(candidate));
      if (!request) break;
      this.#seq += 1;
      request.seq = this.#seq;
      if (request.payload) await this.#upload(request, this.#channel);
      else this.#channel.send(JSON.stringify({ ...request.message, seq: request.seq }));
    }
    this.#isSending = false;
  }

  /**
   * @param {Request} request
   * @param {Channel} channel
   */
  async #upload(request, channel) {
    const { seq } = request;
    const isWanted = () => this.#find(seq) === request;
    const room = new Promise((resolve) => {
      request.resume = () => resolve(null);
    });
    try {
      const payload = (await request.payload) ?? new Blob();
      const { size } = payload;
      if (isWanted()) channel.send(JSON.stringify({ ...request.message, seq, size }));
      if (size > UNANNOUNCED_BYTES) await room;
      for (let start = 0; start < size && isWanted(); start += BATCH) {
        if (size > PIECE) request.onProgress?.({ stage: "sending", done: start, total: size });
        const bytes = new Uint8Array(await payload.slice(start, start + BATCH).arrayBuffer());
        for (let at = 0; at < bytes.length && isWanted(); at += PIECE) channel.send(bytes.slice(at, at + PIECE));
        while (channel.buffered() > BATCH / 2 && isWanted()) await new Promise((go) => setTimeout(go, 5));
      }
    } catch {
      this.answer(seq, new Error(UNREADABLE));
    }
    request.resume = undefined;
  }
}
