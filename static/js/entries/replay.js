/** The entry of an exported HTML file. */

import { createApp } from "../core/app.js";
import { Store } from "../core/store.js";
import { followAddress } from "../core/url.js";
import { mountPlayback } from "../features/playback.js";
import { recordingSource } from "../transport/recording.js";
import { find } from "../ui/dom.js";

const packed = Uint8Array.from(atob(find(document, "#recording").textContent ?? ""), (byte) => byte.charCodeAt(0));
const recording = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();

const store = new Store();
const app = createApp(store, recordingSource(store, recording));
followAddress(store, (link) => app.source.send({ type: "open", link }), app.fail);
mountPlayback(app);
