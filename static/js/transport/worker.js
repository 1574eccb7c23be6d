/** A channel to the engine in a web worker. */

/** @import { Connect, Site, WorkerNews } from "../core/types.js" */
/** @import { Store } from "../core/store.js" */

/** Work that has not ended this long after Cancel is ended with its worker. */
const CANCEL_MS = 250;
/** How long the worker waits for a first screen, which only a link to a preset has without it. */
const FIRST_SCREEN_MS = 250;
const NO_WEBASSEMBLY =
  "This browser has WebAssembly turned off, and BPE Lab needs it for all but stepping through a preset. " +
  "Turn it on, or use another browser.";
const NOT_FETCHED =
  "A part of it could not be downloaded. Check the connection or, if the site was rebuilt, reload the page.";
const OUT_OF_MEMORY = /memory|allocat/i;
const OUT_OF_STACK = /call stack|too much recursion/i;

/** @param {string} cause */
function inWords(cause) {
  if (OUT_OF_STACK.test(cause)) return "What it was given is nested too deeply for this browser.";
  return OUT_OF_MEMORY.test(cause) ? "The browser ran out of memory." : cause;
}

/**
 * Resolves once a frame has been painted, or soon anyway. Starting Python takes every core, and would hold that up.
 * @param {Store} store
 */
function firstScreen(store) {
  return new Promise((resolve) => {
    setTimeout(resolve, FIRST_SCREEN_MS);
    store.watch(["frame"], ({ frame }) => frame && setTimeout(resolve));
  });
}

/**
 * @param {Store} store It is told how far the engine has loaded, or why it cannot.
 * @param {Site} site
 * @returns {Connect}
 */
export function overWorker(store, site) {
  return (listener) => {
    /** @type {Worker | undefined} */
    let worker;
    let isReady = false;
    let cancelling = 0;

    /** @param {string} text */
    function giveUp(text) {
      worker?.terminate();
      store.set({ loading: null, unopened: { text: `${text} Your work stays on this page.`, retry: start } });
    }

    /** @param {Error | null} outcome For the work under way. Null if it was cancelled. */
    function restart(outcome) {
      listener.ended(outcome);
      start();
    }

    /** @param {WorkerNews} news */
    function hear(news) {
      if (news.kind === "loading") store.set({ loading: news.progress });
      else if (news.kind === "free") clearTimeout(cancelling);
      else if (news.kind === "ready") {
        isReady = true;
        store.set({ loading: null });
        listener.opened({ send: (data) => worker?.postMessage(data), buffered: () => 0, interrupt });
      } else if (isReady) restart(new Error(`BPE Lab had to start again. ${inWords(news.cause)}`));
      else giveUp(`BPE Lab could not start. ${inWords(news.cause)}`);
    }

    /** A busy worker reads no message, so the only way to stop it is to end it. */
    function interrupt() {
      worker?.postMessage({ kind: "ping" });
      clearTimeout(cancelling);
      cancelling = setTimeout(restart, CANCEL_MS, null);
    }

    function start() {
      worker?.terminate();
      clearTimeout(cancelling);
      isReady = false;
      if (store.state.unopened?.retry === start) store.set({ unopened: null });
      if (typeof WebAssembly !== "object") return giveUp(NO_WEBASSEMBLY);
      store.set({ loading: { stage: "starting", done: 0, total: 0 } });
      const started = new Worker(site.worker, { type: "module" });
      worker = started;
      started.onmessage = ({ data }) => {
        if (started !== worker) return;
        if (typeof data === "string" || data instanceof ArrayBuffer) listener.heard(data);
        else hear(data);
      };
      started.onerror = (event) => started === worker && hear({ kind: "crashed", cause: event.message ?? NOT_FETCHED });
      started.postMessage({ kind: "start", site, base: location.href });
    }

    firstScreen(store).then(() => worker ?? start());
    return { reconnect: () => restart(null) };
  };
}
