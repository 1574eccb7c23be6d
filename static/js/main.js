import { followAddress } from "./address.js";
import { createApp } from "./app.js";
import { mountPlayback } from "./playback.js";
import { socketSource } from "./sources/socket.js";
import { Store } from "./store.js";
import { mountEditor } from "./views/editor.js";
import { mountExport } from "./views/export.js";
import { mountFiles } from "./views/files.js";
import { mountLesson } from "./views/lesson.js";
import { mountOptions } from "./views/options.js";
import { keptRoom, mountRoom } from "./views/room.js";
import { mountSetup } from "./views/setup.js";
import { mountTies } from "./views/ties.js";

/** A session of one's own. */
function start() {
  const store = new Store();
  const source = socketSource(store, keptRoom());
  const app = createApp(store, source);
  followAddress(store, (link) => source.send({ type: "open", link }), app.fail);
  mountPlayback(app);
  for (const mount of [mountSetup, mountOptions, mountEditor, mountFiles, mountExport, mountTies, mountLesson])
    mount(app);
  mountRoom(app, source.host);

  /** These load when they are first opened. */
  const waiting = new Map([
    ["encode", async () => (await import("./encode/index.js")).mountEncode(app)],
    ["practice", async () => (await import("./practice/index.js")).mountPractice(app)],
  ]);
  store.watch(["page"], ({ page }) => {
    waiting.get(page.view)?.().catch(app.fail);
    waiting.delete(page.view);
  });
}

const roomInAddress = () => new URLSearchParams(location.hash.slice(1)).get("room")?.toUpperCase();
const room = roomInAddress();
// Following and driving are different pages, so going from one to the other loads afresh.
addEventListener("hashchange", (event) => {
  if (roomInAddress() === room) return;
  event.stopImmediatePropagation();
  location.reload();
});
if (room) (await import("./follow.js")).follow(room);
else start();
