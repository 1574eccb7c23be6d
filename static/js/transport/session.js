/** @import { Message, Source, Summary } from "../core/types.js" */
/** @import { Store } from "../core/store.js" */
import { runLink } from "../core/url.js";
import { loadBlob, saveBlob } from "../storage/blobs.js";
import { Requests, SETTINGS } from "./request-queue.js";
import { keepConnected } from "./websocket.js";

const LOST = "Connection lost. Reconnecting…";
const NOT_KEPT = "This browser would not store the corpus, so a reload will lose it. Use Save to keep it.";

/** @typedef {{code: string, secret: string}} Room */

/**
 * Frames from a session on the server.
 * @param {Store} store
 * @param {Room | null} room The room that this session presents.
 * @returns {Source & {host: (room: Room | null) => void}}
 */
export function socketSource(store, room) {
  const requests = new Requests((done, total) => store.set({ progress: { stage: "sending", done, total } }));
  /** @type {Map<string, Message>} */
  const settings = new Map();
  /** It waits for its first frame, so that views never see one run's summary with another's frame. */
  let summary = /** @type {Summary | null} */ (null);
  let data = new ArrayBuffer(0);
  let inOrder = Promise.resolve();
  let refusal = "";

  /** @type {Source["send"]} */
  function send(command, payload) {
    if (SETTINGS.has(command.type)) settings.set(command.type, command);
    const corpus = command.type === "open" && new URLSearchParams(String(command.link)).get("stored");
    return requests.add(command, corpus ? loadBlob(corpus) : payload, false);
  }

  function restore() {
    const { frame } = store.state;
    const fail = (/** @type {Error} */ error) => store.set({ toast: { text: error.message, failed: true } });
    for (const command of settings.values()) send(command).catch(fail);
    if (frame) send({ type: "open", link: runLink(store.state), goal: frame.goal, running: frame.running }).catch(fail);
  }

  /** @param {string | ArrayBuffer} received */
  async function hear(received) {
    if (typeof received !== "string") {
      data = received;
      return;
    }
    const message = JSON.parse(received);
    if (message.type === "summary") summary = message;
    else if (message.type === "frame") {
      refusal = "";
      store.set({ summary, frame: message, trouble: "", progress: message.busy ? store.state.progress : null });
      requests.acknowledge(message.ack);
    } else if (message.type === "progress") store.set({ progress: message, trouble: "" });
    else if (message.type === "hosting") store.set({ hosting: message });
    else if (message.type === "answer") requests.answer(message.seq, message.value);
    else if (message.type === "file" && message.seq) {
      requests.answer(message.seq, Object.assign(new File([data], message.name), { notice: message.notice }));
    } else if (message.type === "file") {
      // The address must not name the corpus before it is stored.
      await saveBlob(message.name, data).catch(() => store.set({ toast: { text: NOT_KEPT, failed: true } }));
    } else if (message.type === "error") {
      if (message.about === "connection") refusal = `${message.message} Trying again…`;
      if (!store.state.frame?.busy) store.set({ progress: null });
      requests.answer(message.seq, new Error(message.message));
    }
  }

  /** @param {() => unknown} task */
  function queue(task) {
    inOrder = inOrder.then(task).then(undefined, reportError);
  }

  /** It goes after the run is restored, so that followers never see another. */
  function openRoom() {
    const closed = { is_open: false, followers: 0, answered: 0 };
    if (room)
      requests.add({ type: "host", secret: room.secret }, undefined, true).catch(() => store.set({ hosting: closed }));
  }

  const line = keepConnected(() => (room ? `room?room=${room.code}` : "socket"), {
    opened: (socket) =>
      queue(() => {
        requests.use(socket, restore);
        openRoom();
      }),
    heard: (received) => queue(() => hear(received)),
    lost: () =>
      queue(() => {
        requests.use(null);
        store.set({ trouble: refusal || LOST, progress: null });
      }),
  });
  return {
    send,
    ask: (query, payload) => requests.add(query, payload, true),
    can: new Set(["server"]),
    host(wanted) {
      room = wanted;
      // Behind a proxy the room may live on another server, which the socket's address selects.
      if (room) line.reconnect();
    },
  };
}
