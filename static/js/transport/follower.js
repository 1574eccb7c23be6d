/** @import { Reply } from "../core/protocol.js" */
/** @import { Source } from "../core/types.js" */
/** @import { State, Store } from "../core/store.js" */
import { lastingName, setting } from "../storage/settings.js";
import { Client, codeOf } from "./client.js";
import { overWebsocket } from "./websocket.js";

const keptVote = setting("localStorage", "bpelab.vote.1");

/**
 * Frames from a room's presenter. All that a follower can send is a vote.
 * @param {Store} store
 * @param {string} code
 * @param {(state: string) => void} onState `waiting`, `live`, `closed`, or an error's message.
 * @returns {Source}
 */
export function followerSource(store, code, onState) {
  /** The question whose vote this connection has carried. A restarted server needs it again. */
  let voted = "";
  const connect = overWebsocket(() => `room?${new URLSearchParams({ room: code })}`);
  const client = new Client(store, connect, { restore, heard });
  try {
    store.set({ vote: JSON.parse(keptVote.get() ?? "null") });
  } catch {
    keptVote.set(null);
  }

  function restore() {
    voted = "";
    client.ask({ type: "follow", device: lastingName("bpelab.device.1") }).catch((error) => onState(error.message));
  }

  /** @param {Reply} reply */
  function heard(reply) {
    const { vote } = store.state;
    if (reply.type === "room") {
      // A room forgets its votes when it closes, and may open again on the same question.
      if (reply.state === "closed") voted = "";
      onState(reply.state);
    } else if (reply.type === "error" && reply.code === "full") onState(reply.message);
    else if (reply.type === "frame" && vote && vote.question === reply.question?.name && voted !== vote.question) {
      voted = vote.question;
      client.ask({ type: "vote", ...vote }).catch(() => {});
    }
  }

  /** @param {State["vote"]} vote */
  function hold(vote) {
    store.set({ vote });
    keptVote.set(JSON.stringify(vote));
  }

  return {
    can: new Set(["vote"]),
    send: async () => null,
    ask(query) {
      const answer = client.ask(query);
      if (query.type !== "vote") return answer;
      const before = store.state.vote;
      const { question, pair } = /** @type {import("../core/protocol.js").Vote} */ (query);
      hold({ question, pair });
      voted = question;
      return answer.catch((error) => {
        // The server has restarted and waits for its presenter. The vote goes again with the question.
        if (codeOf(error) === "presenter-away") voted = "";
        else hold(before);
        throw error;
      });
    },
  };
}
