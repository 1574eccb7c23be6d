import { followAddress } from "./address.js";
import { createApp } from "./app.js";
import { mountPlayback } from "./playback.js";
import { socketSource } from "./sources/socket.js";
import { Store } from "./store.js";
import { mountEditor } from "./views/editor.js";
import { mountFiles } from "./views/files.js";
import { mountOptions } from "./views/options.js";
import { mountSetup } from "./views/setup.js";
import { mountTies } from "./views/ties.js";

const store = new Store();
const source = socketSource(store);
const app = createApp(store, source);

followAddress(store, (link) => source.send({ type: "open", link }), app.fail);
mountPlayback(app);
for (const mount of [mountSetup, mountOptions, mountEditor, mountFiles, mountTies]) mount(app);
