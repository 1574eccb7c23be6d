/** A channel over a websocket, which comes back by itself. */

/** @import { Connect } from "../core/types.js" */

const RETRY_MS = 500;
const PROBE_MS = 1400;
// The server says something at least every six seconds.
const SILENCE_MS = 15000;

/**
 * @param {() => string} path Relative to the page, which may be under a prefix.
 * @returns {Connect}
 */
export function overWebsocket(path) {
  return (listener) => keepConnected(path, listener);
}

/**
 * @param {() => string} path
 * @param {Parameters<Connect>[0]} listener
 */
function keepConnected(path, listener) {
  let heardAt = 0;
  /** @type {WebSocket | null} */
  let socket = null;

  function connect() {
    const url = new URL(path(), location.href);
    url.protocol = url.protocol.replace("http", "ws");
    const opening = new WebSocket(url);
    socket = opening;
    heardAt = performance.now();
    opening.binaryType = "arraybuffer";
    opening.onopen = () =>
      listener.opened({
        send: (data) => opening.readyState === WebSocket.OPEN && opening.send(data),
        buffered: () => opening.bufferedAmount,
      });
    opening.onmessage = ({ data }) => {
      heardAt = performance.now();
      listener.heard(data);
    };
    opening.onclose = lose;
  }

  function drop() {
    if (!socket) return false;
    socket.onopen = socket.onmessage = socket.onclose = null;
    socket.close();
    socket = null;
    return true;
  }

  function lose() {
    if (!drop()) return;
    listener.lost();
    setTimeout(probe, RETRY_MS);
  }

  // Chromium delays a websocket by up to five seconds after a run of failures, so ask over HTTP first.
  async function probe() {
    const asked = fetch("healthz", { cache: "no-store", signal: AbortSignal.timeout(PROBE_MS) });
    const response = await asked.catch(() => null);
    if (response?.ok) connect();
    else setTimeout(probe, RETRY_MS);
  }

  // A phone that wakes up should not wait for the next tick.
  document.addEventListener("visibilitychange", () => performance.now() - heardAt > SILENCE_MS && lose());
  setInterval(() => performance.now() - heardAt > SILENCE_MS && lose(), 1000);
  connect();
  return { reconnect: () => drop() && connect() };
}
