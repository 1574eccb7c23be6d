/**
 * The page's own shared types. Those of the messages are generated, in protocol.js.
 * @import { Answers, Command, EncodingFrame, Query } from "./protocol.js"
 *
 * @typedef {{stage: string, done: number, total: number}} Progress
 * @typedef {EncodingFrame & {tokenizer: unknown}} Encoding Ids mean the same tokens while `tokenizer` stays the same.
 * @typedef {NonNullable<import("./protocol.js").UseText["format"]>} CorpusFormat
 * @typedef {File & {notice: string}} ReceivedFile
 */

/**
 * Where frames come from. Both calls resolve with null if they were cancelled, or replaced by a later one of their
 * kind. They reject with the engine's message and code.
 * @typedef {object} Source
 * @property {(command: Command, payload?: Blob, visit?: string) => Promise<true | null>} send Resolves once a frame
 *   shows the result. A new corpus starts a visit of its own, unless it names one to go on with.
 * @property {<Q extends Query>(query: Q, payload?: Blob, onProgress?: (progress: Progress) => void) =>
 *   Promise<(Q["type"] extends keyof Answers ? Answers[Q["type"]] : ReceivedFile) | null>} ask
 * @property {Set<string>} can The page hides each element whose `data-needs` is not in here.
 */

/**
 * Carries messages to an engine, in order.
 * @typedef {object} Channel
 * @property {(data: string | Uint8Array<ArrayBuffer>) => void} send
 * @property {() => number} buffered The bytes that have not left yet.
 * @property {() => void} [interrupt] Stops an engine that is too busy to read Cancel.
 */

/**
 * Opens a channel, and a new one whenever that is lost.
 * @callback Connect
 * @param {object} listener
 * @param {(channel: Channel) => void} listener.opened
 * @param {(data: string | ArrayBuffer) => void} listener.heard
 * @param {() => void} listener.lost The next channel carries on with what was under way.
 * @param {(outcome: Error | null) => void} listener.ended What was under way ended the engine, or was cancelled with it.
 * @returns {{reconnect: () => void}}
 */

/**
 * What a static site holds. Addresses are relative to its page.
 * @typedef {{url: string, size: number}} SiteFile
 * @typedef {object} Site
 * @property {string} worker
 * @property {any} python What `startPython` needs.
 * @property {Record<string, Record<string, SiteFile>>} models Each model's files, by name.
 * @property {Record<string, SiteFile>} recordings By preset.
 */

/**
 * What a site's worker says beside the engine's replies. `free` answers a ping.
 * @typedef {{kind: "loading", progress: Progress} | {kind: "ready"} | {kind: "free"} | {kind: "crashed", cause: string}} WorkerNews
 */

export {};
