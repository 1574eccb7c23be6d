/** @import { Message, Source, Summary } from "../core/types.js" */
/** @import { Store } from "../core/store.js" */
import { saveBlob } from "../storage/blobs.js";
import { lastingName, setting } from "../storage/settings.js";
import { Requests } from "./request-queue.js";
import { keepConnected } from "./websocket.js";

const LOST = "Connection lost. Reconnecting…";
const keptVote = setting("localStorage", "bpelab.vote.1");

/**
 * Frames from a room's presenter. All that a follower can send is a vote.
 * @param {Store} store
 * @param {string} code
 * @param {(state: string) => void} onState `waiting`, `live`, `closed`, or an error's message.
 * @returns {Source}
 */
export function followerSource(store, code, onState) {
  const requests = new Requests(() => {});
  let summary = /** @type {Summary | null} */ (null);
  let data = new ArrayBuffer(0);
  let stores = Promise.resolve();
  /** The question whose vote this socket has carried. A restarted server needs it again. */
  let voted = "";
  const ask = (/** @type {Message} */ query) => requests.add(query, undefined, true);
  try {
    store.set({ vote: JSON.parse(keptVote.get() ?? "null") });
  } catch {
    keptVote.set(null);
  }

  /** @param {any} message */
  function hear(message) {
    if (message.type === "summary") summary = message;
    else if (message.type === "room") {
      // A room forgets its votes when it closes, and may open again on the same question.
      if (message.state === "closed") voted = "";
      store.set({ trouble: "" });
      onState(message.state);
    } else if (message.type === "frame") {
      store.set({ summary, frame: message });
      const { vote } = store.state;
      if (vote && vote.question === message.question?.name && voted !== vote.question) {
        voted = vote.question;
        ask({ type: "vote", ...vote }).catch(() => {});
      }
    } else if (message.type === "file") stores = saveBlob(message.name, data).catch(() => {});
    else if (message.type === "answer") requests.answer(message.seq, message.value);
    else if (message.type === "error") {
      if (message.about === "connection") onState(message.message);
      requests.answer(message.seq, new Error(message.message));
    }
  }

  keepConnected(() => `room?${new URLSearchParams({ room: code })}`, {
    opened(socket) {
      voted = "";
      const follow = () => ask({ type: "follow", device: lastingName("bpelab.device.1") });
      requests.use(socket, () => follow().catch((error) => onState(error.message)));
    },
    heard(received) {
      if (typeof received === "string") hear(JSON.parse(received));
      else data = received;
    },
    lost() {
      requests.use(null);
      store.set({ trouble: LOST });
    },
  });

  return {
    can: new Set(["vote"]),
    ask: (query) => ask(query).then((answer) => stores.then(() => answer)),
    async send(command) {
      if (command.type !== "vote") return null;
      const before = store.state.vote;
      const vote = { question: String(command.question), pair: /** @type {[number, number]} */ (command.pair) };
      /** @param {typeof before} kept */
      const hold = (kept) => {
        store.set({ vote: kept });
        keptVote.set(JSON.stringify(kept));
      };
      hold(vote);
      voted = vote.question;
      return ask(command).catch((error) => {
        // The server has restarted and waits for its presenter. The vote goes again with the question.
        if (error.message.includes("not back")) voted = "";
        else hold(before);
        throw error;
      });
    },
  };
}
