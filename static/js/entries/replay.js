/** The entry of an exported HTML file. */

import { Store } from "../core/store.js";
import { followAddress } from "../core/url.js";
import { recordingSource } from "../transport/recording.js";
import { constants, createPageApp, mountPlayback, part } from "./page.js";

const packed = Uint8Array.from(atob(part("#recording").textContent ?? ""), (byte) => byte.charCodeAt(0));
const recording = await new Response(new Blob([packed]).stream().pipeThrough(new DecompressionStream("gzip"))).json();

const store = new Store();
const app = createPageApp(store, recordingSource(store, recording, constants.mergeSeconds));
followAddress(app);
mountPlayback(app);
