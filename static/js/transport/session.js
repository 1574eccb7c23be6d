/** @import { Command } from "../core/protocol.js" */
/** @import { Connect, CorpusFormat, Source } from "../core/types.js" */
/** @import { Store } from "../core/store.js" */
import { linkFields, runLink } from "../core/url.js";
import { loadBlob } from "../storage/blobs.js";
import { Client } from "./client.js";
import { SETTINGS } from "./request-queue.js";

const LARGEST_REREAD = 1 << 20;

/**
 * A session of one's own. When the connection is lost, it opens the run on screen again in the new one.
 * @param {Store} store
 * @param {Connect} connect
 * @param {() => void} [onRestored] Requests whatever else a new connection needs.
 * @returns {Source & {reconnect: () => void}}
 */
export function sessionSource(store, connect, onRestored) {
  /** @type {Map<string, Command>} */
  const settings = new Map();
  /** How a corpus is read depends on the options, so its source goes along with each change of them. */
  let source = /** @type {{blob: Blob, format: CorpusFormat} | null} */ (null);
  const client = new Client(store, connect, { restore });

  /** @param {Command} command */
  function open(command) {
    const key = command.type === "open" && linkFields(command.link ?? "").get("stored");
    return client.send(command, key ? loadBlob(key) : undefined);
  }

  function restore() {
    const { frame } = store.state;
    const fail = (/** @type {Error} */ error) => store.set({ toast: { text: error.message, failed: true } });
    if (!frame) return onRestored?.();
    open({ type: "open", link: runLink(store.state), goal: frame.goal, running: frame.running }).catch(fail);
    for (const command of settings.values()) client.send(command).catch(fail);
    onRestored?.();
  }

  /**
   * @param {Command} command
   * @param {Blob} [blob]
   */
  async function changeCorpus(command, blob) {
    const before = source;
    const isKept = command.type === "text" && blob && blob.size <= LARGEST_REREAD;
    const mine = isKept ? { blob, format: command.format ?? "auto" } : null;
    source = mine;
    let isDone = null;
    try {
      isDone = await (blob ? client.send(command, blob) : open(command));
      return isDone;
    } finally {
      if (!isDone && source === mine) source = before;
    }
  }

  return {
    send(command, payload) {
      if (SETTINGS.has(command.type)) settings.set(command.type, command);
      switch (command.type) {
        case "open":
        case "preset":
        case "text":
          return changeCorpus(command, payload);
        case "convention":
        case "options":
          return client.send({ ...command, format: source?.format }, source?.blob);
        default:
          return client.send(command, payload);
      }
    },
    ask: client.ask,
    can: new Set(["server"]),
    reconnect: client.connection.reconnect,
  };
}
