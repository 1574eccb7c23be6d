/** @import { App, Source } from "./types.js" */
/** @import { Store } from "./store.js" */

/**
 * What views may do, built on one source of frames.
 * @param {Store} store
 * @param {Source} source
 * @returns {App}
 */
export function createApp(store, source) {
  /** @type {Record<string, unknown>} */
  let view = {};
  /** Whether the run will be going once the commands under way are carried out. @type {boolean[]} */
  const willRun = [];

  /** @type {App} */
  const app = {
    store,
    source,
    beforePlaying: [],
    driver: null,
    keys: new Map(),
    dropTargets: new Map(),
    fail: (error) => store.set({ toast: { text: error.message, failed: true } }),
    tell: (command, payload) => source.send(command, payload).then(() => {}, app.fail),
    setView(changes) {
      const changed = { ...view, ...changes };
      if (JSON.stringify(changed) === JSON.stringify(view)) return;
      view = changed;
      app.tell({ type: "view", view });
    },
    async play(wanted) {
      for (const flush of app.beforePlaying) flush();
      if (app.driver) return app.driver.play(wanted);
      const running = willRun.at(-1) ?? store.state.frame?.running;
      const action = wanted === "toggle" ? (running ? "pause" : "run") : wanted;
      willRun.push(action === "run");
      await app.tell({ type: "play", action });
      willRun.shift();
    },
    seek: async (step) => (app.driver ? app.driver.seek(step) : app.tell({ type: "seek", step })),
  };
  return app;
}
