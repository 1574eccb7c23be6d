import { createApp } from "../core/app.js";
import { Store } from "../core/store.js";
import { followAddress } from "../core/url.js";
import { keptRoom, mountRoom } from "../features/classroom/room.js";
import { mountEditor } from "../features/corpus/editor.js";
import { mountFiles } from "../features/corpus/files.js";
import { mountOptions } from "../features/corpus/options.js";
import { mountSetup } from "../features/corpus/setup.js";
import { mountLesson } from "../features/lesson/lesson.js";
import { mountPlayback } from "../features/playback.js";
import { mountExport } from "../features/shell/export.js";
import { mountTies } from "../features/train/ties.js";
import { socketSource } from "../transport/session.js";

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
    ["encode", async () => (await import("../features/encode/index.js")).mountEncode(app)],
    ["practice", async () => (await import("../features/practice/index.js")).mountPractice(app)],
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
