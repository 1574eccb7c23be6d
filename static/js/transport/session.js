/** @import { Command } from "../core/protocol.js" */
/** @import { Connect, Source } from "../core/types.js" */
/** @import { Store } from "../core/store.js" */
import { linkFields, runLink } from "../core/url.js";
import { loadBlob } from "../storage/blobs.js";
import { randomName } from "../storage/settings.js";
import { Client, codeOf } from "./client.js";
import { NEW_CORPUS, SETTINGS } from "./request-queue.js";

/**
 * A session of one's own. When the connection is lost, it opens the run on screen again in the new one.
 * If that fails, the run stays on screen, and whatever needs it next tries again.
 * @param {Store} store
 * @param {Connect} connect
 * @param {() => void} [onRestored] Requests whatever else a new connection needs.
 * @returns {Source & {reconnect: () => void}}
 */
export function sessionSource(store, connect, onRestored) {
  /** @type {Map<string, Command>} */
  const settings = new Map();
  /** Whether the engine at the end of this connection has a run. */
  let hasRun = false;
  /** @type {Promise<unknown> | null} */
  let reopening = null;
  /** Why the last reopening failed. */
  let cause = "";
  const client = new Client(store, connect, {
    restore,
    heard({ type }) {
      if (type !== "frame" || hasRun) return;
      hasRun = true;
      report();
    },
  });
  const isAdrift = () => Boolean(store.state.frame) && !hasRun && !reopening;

  function report() {
    const { summary, arriving, unopened } = store.state;
    if (isAdrift() && !arriving) {
      const text = `BPE Lab has not reopened ${summary?.name || "this corpus"}. ${cause} Your work stays on this page.`;
      store.set({ unopened: { text, retry: reopen } });
    } else if (unopened?.retry === reopen) store.set({ unopened: null });
  }

  /** @param {import("../core/protocol.js").Open} command */
  function open(command) {
    const key = linkFields(command.link ?? "").get("stored");
    return client.send(command, key ? loadBlob(key) : undefined);
  }

  async function reopen() {
    const { goal = 0, running = false } = store.state.frame ?? {};
    const attempt = open({ type: "open", link: runLink(store.state), goal, running });
    reopening = attempt;
    report();
    const failure = await attempt.then(
      () => "The training was cancelled.",
      (error) => error.message,
    );
    if (reopening !== attempt) return;
    reopening = null;
    cause = failure;
    const { frame } = store.state;
    // Nothing moves until it is reopened, so the transport must not say that it does.
    if (!hasRun && frame?.running) store.set({ frame: { ...frame, running: false, goal: frame.position } });
    report();
  }

  /** @param {boolean} wasEnded */
  function restore(wasEnded) {
    // If the reopening itself ended the engine, trying again unasked would never stop.
    const mayReopen = !wasEnded || hasRun || reopening;
    hasRun = false;
    const sendSettings = () => {
      for (const command of settings.values()) client.send(command).catch(reportError);
    };
    if (store.state.frame) {
      if (mayReopen) reopen();
      sendSettings();
    } else queueMicrotask(sendSettings); // The page's first open is still waiting, and goes before them.
    onRestored?.();
  }

  /**
   * @template Outcome
   * @param {() => Promise<Outcome>} request
   * @param {boolean} [isQuery] Whoever waits for an answer is told why there is none.
   * @returns {Promise<Outcome | null>}
   */
  async function withRun(request, isQuery) {
    if (isAdrift() && !store.state.arriving) reopen();
    try {
      return await request();
    } catch (error) {
      if (codeOf(error) !== "nothing-open" || !store.state.frame) throw error;
      // The reopening before it failed, and the page already says why.
      if (isQuery) throw new Error("This cannot be done until the corpus is reopened.");
      return null;
    }
  }

  /** @type {Source["send"]} */
  async function changeCorpus(command, payload, visit = randomName(8)) {
    const { options, max_merges: merges } = store.state.summary ?? {};
    const onScreen = command.type === "text" ? { options, merges } : { merges };
    store.set({ arriving: store.state.arriving + 1 });
    try {
      const isLink = command.type === "open";
      const isDone = await (isLink ? open(command) : client.send(Object.assign(onScreen, command), payload));
      if (isDone && visit !== store.state.visit?.id) store.set({ visit: { id: visit, isLink } });
      return isDone;
    } finally {
      store.set({ arriving: store.state.arriving - 1 });
      report();
    }
  }

  return {
    send(command, payload, visit) {
      if (NEW_CORPUS.has(command.type)) return changeCorpus(command, payload, visit);
      if (SETTINGS.has(command.type)) settings.set(command.type, command);
      else if (command.type !== "cancel") return withRun(() => client.send(command, payload));
      return client.send(command);
    },
    ask: (query, payload, onProgress) => withRun(() => client.ask(query, payload, onProgress), true),
    can: new Set(["engine"]),
    reconnect: client.connection.reconnect,
  };
}
