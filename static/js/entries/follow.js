import { createApp } from "../core/app.js";
import { Store } from "../core/store.js";
import { mountPlayback } from "../features/playback.js";
import { followerSource } from "../transport/follower.js";
import { find, setAttribute, setText } from "../ui/dom.js";

/**
 * The page of a student who follows a room.
 * @param {string} code
 */
export function follow(code) {
  const store = new Store();
  const bar = find(document, "#following");
  const take = find(bar, "#take");
  let state = "waiting";

  function show() {
    const { frame } = store.state;
    const isLive = Boolean(frame) && state !== "closed";
    const waiting = isLive ? "Waiting for the presenter…" : `Waiting for room ${code}. Is that the code on the screen?`;
    const sayings = new Map(Object.entries({ live: `Room ${code}`, waiting, closed: `Room ${code} has closed.` }));
    setText(find(bar, "p"), sayings.get(state) ?? state);
    setAttribute(document.body, "data-live", isLive && "");
    take.hidden = !isLive || frame?.question?.tallies === null;
  }

  const source = followerSource(store, code, (changed) => {
    state = changed;
    show();
  });
  const app = createApp(store, source);
  take.addEventListener("click", () => {
    source.ask({ type: "take" }).then((link) => link && location.assign(`#${link}&from=${code}`), app.fail);
  });
  document.body.dataset.follower = "";
  bar.hidden = false;
  mountPlayback(app);
  store.watch(["frame"], show);
}
