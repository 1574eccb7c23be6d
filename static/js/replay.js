/** The entry of an exported HTML file. */
import { followAddress } from "./address.js";
import { createApp } from "./app.js";
import { find } from "./lib/dom.js";
import { mountPlayback } from "./playback.js";
import { recordingSource } from "./sources/recording.js";
import { Store } from "./store.js";

const packed = Uint8Array.from(atob(find(document, "#recording").textContent ?? ""), (byte) => byte.charCodeAt(0));
const recording = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();

const store = new Store();
const app = createApp(store, recordingSource(store, recording));
followAddress(store, (link) => app.source.send({ type: "open", link }), app.fail);
mountPlayback(app);
