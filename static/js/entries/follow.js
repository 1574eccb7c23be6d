import { Store } from "../core/store.js";
import { followerSource } from "../transport/follower.js";
import { find, setText } from "../ui/dom.js";
import { createPageApp, mountPlayback, part } from "./page.js";

/**
 * The page of a student who follows a room.
 * @param {string} code
 */
export function follow(code) {
  const store = new Store();
  const bar = part("#following");
  const take = find(bar, "#take");
  let state = "waiting";

  function show() {
    const { frame } = store.state;
    const isLive = Boolean(frame) && state !== "closed";
    const waiting = isLive ? "Waiting for the presenter…" : `Waiting for room ${code}. Is that the code on the screen?`;
    const messages = new Map(Object.entries({ live: `Room ${code}`, waiting, closed: `Room ${code} has closed.` }));
    setText(find(bar, "p"), messages.get(state) ?? state);
    app.setFlag("live", isLive);
    take.hidden = !isLive || frame?.question?.tallies === null;
  }

  const source = followerSource(store, code, (changed) => {
    state = changed;
    show();
  });
  const app = createPageApp(store, source);
  take.addEventListener("click", () => {
    source.ask({ type: "take" }).then((link) => link && location.assign(`#${link}&from=${code}`), app.fail);
  });
  app.setFlag("follower", true);
  bar.hidden = false;
  mountPlayback(app);
  store.watch(["frame"], show);
}
