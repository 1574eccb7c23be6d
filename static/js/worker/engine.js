/** The web worker of a static site. It starts Python, and then passes messages between the page and the engine. */

/** @import { Site, WorkerNews } from "../core/types.js" */
import { startPython } from "./boot.js";
import { download } from "./download.js";

/** @type {any} The engine's `WorkerHost`. */
let host;
let timer = 0;

const tell = (/** @type {WorkerNews} */ news) => postMessage(news);

/** @param {any} message A string, or Python's bytes. */
function post(message) {
  if (typeof message === "string") return postMessage(message);
  const { buffer } = message.toJs();
  postMessage(buffer, { transfer: [buffer] });
}

/** Makes a call into the engine, and then lets it carry on. @param {() => void} [call] */
function enter(call) {
  clearTimeout(timer);
  try {
    call?.();
    const seconds = host.tick();
    if (seconds !== undefined) timer = setTimeout(enter, Math.ceil(1000 * seconds));
  } catch (error) {
    // The engine answers all that it can, so this is the end of Python itself.
    tell({ kind: "crashed", cause: String(error) });
  }
}

/**
 * @param {Site} site
 * @param {string} base
 * @param {string} name
 */
async function fetchModel(site, base, name) {
  const files = Object.entries(site.models[name]);
  const total = files.reduce((sum, [, { size }]) => sum + size, 0);
  /** @type {[string, Uint8Array][]} */
  const fetched = [];
  let before = 0;
  try {
    for (const [fileName, file] of files) {
      const report = (/** @type {number} */ done) => enter(() => host.models.report(name, before + done, total));
      fetched.push([fileName, await download(file, base, report)]);
      before += file.size;
    }
    enter(() => host.models.deliver(name, fetched));
  } catch (error) {
    enter(() => host.models.fail(name, /** @type {Error} */ (error).message));
  }
}

/**
 * @param {Site} site
 * @param {string} base The page's address, to which the site's are relative.
 */
async function start(site, base) {
  try {
    const python = await startPython({ ...site.python, base }, (progress) => tell({ kind: "loading", progress }));
    const startDownload = (/** @type {string} */ name) => void setTimeout(fetchModel, 0, site, base, name);
    host = python.pyimport("bpelab.browser.host").WorkerHost(JSON.stringify(site), post, startDownload);
    tell({ kind: "ready" });
  } catch (error) {
    tell({ kind: "crashed", cause: error instanceof Error ? error.message : String(error) });
  }
}

globalThis.onmessage = ({ data }) => {
  if (typeof data === "string" || data instanceof Uint8Array) enter(() => host.receive(data));
  else if (data.kind === "start") start(data.site, data.base);
  else tell({ kind: "free" });
};
