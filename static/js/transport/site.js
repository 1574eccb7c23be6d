/** @import { Command, Recording } from "../core/protocol.js" */
/** @import { Site, Source } from "../core/types.js" */
/** @import { Store } from "../core/store.js" */
import { DEFAULT_PRESET, LINK_KEYS } from "../core/protocol.js";
import { linkFields } from "../core/url.js";
import { randomName } from "../storage/settings.js";
import { download } from "../worker/download.js";
import { recordingSource } from "./recording.js";
import { DOWNLOADS, SETTINGS } from "./request-queue.js";
import { sessionSource } from "./session.js";
import { overWorker } from "./worker.js";

const PLAIN_PRESET_KEYS = ["v", "preset", "merges"];
const PLAYABLE = ["play", "seek"];

/**
 * A session on a static site. Until its engine is ready, a preset plays from a recording and all else waits in order.
 * The engine then opens whatever is on screen, as it does after a lost connection.
 * @param {Store} store
 * @param {Site} site
 * @param {number[]} mergeSeconds
 * @returns {Source}
 */
export function siteSource(store, site, mergeSeconds) {
  /** @type {ReturnType<typeof recordingSource> | null} */
  let player = null;
  /** Ends when the engine is ready, or when a command waits for it that later ones must not overtake. */
  let isEarly = true;
  /** @type {Command} */
  let speed = { type: "speed", speed: 5 };
  let inOrder = Promise.resolve();
  const session = sessionSource(store, overWorker(store, site), () => {
    isEarly = false;
    player?.stop();
    player = null;
  });

  /** Makes all that follows wait for the engine. A run stops here, since Pause would now have to wait too. */
  function startWaiting() {
    if (isEarly && store.state.frame?.running) player?.send({ type: "play", action: "pause" });
    isEarly = false;
  }

  /**
   * Shows a link from its preset's recording, if it can. True if that recording is the link's whole run.
   * @param {string} link
   * @param {boolean} isLink Whether it came from the address, and not from the Corpus menu.
   */
  async function openEarly(link, isLink) {
    const fields = linkFields(link || `v=1&preset=${DEFAULT_PRESET}`);
    const [preset, merges = "10", step = "0"] = ["preset", "merges", "step"].map((key) => fields.get(key) ?? undefined);
    const isPlain = [...fields.keys()].every(
      (key) => PLAIN_PRESET_KEYS.includes(key) || LINK_KEYS.get(key) === "position",
    );
    const isRecorded = preset && Object.hasOwn(site.recordings, preset) && fields.get("v") === "1";
    if (!(isPlain && isRecorded && /^\d{1,5}$/.test(merges))) return false;
    const bytes = await download(site.recordings[preset], location.href, () => {}).catch(() => null);
    if (!bytes || !isEarly) return false;

    /** @type {Recording} */
    const recording = JSON.parse(new TextDecoder().decode(bytes));
    const isWhole = Number(merges) === recording.summary.max_merges;
    const phase = fields.get("phase") ?? "add";
    const at = step === "0" && phase === "add" ? "step=0&phase=idle" : `step=${step}&phase=${phase}`;
    const frame = recording.frames.find(({ place }) => place === at);
    if (!frame || (!isWhole && (frame.phase === "done" || frame.merge > Number(merges)))) return false;
    player?.stop();
    if (!isLink) store.set({ visit: { id: randomName(8), isLink } });
    player = recordingSource(store, isWhole ? recording : withMaxMerges(recording, Number(merges)), mergeSeconds);
    player.send({ type: "open", link: at });
    player.send(speed);
    return isWhole && !fields.has("ask");
  }

  /**
   * @param {Command} command
   * @returns {Promise<boolean>} Whether the recording has dealt with it.
   */
  async function playEarly(command) {
    if (command.type === "speed") player?.send(command);
    if (!isEarly || SETTINGS.has(command.type) || command.type === "cancel") return false;
    if (command.type === "open" && (await openEarly(command.link ?? "", true))) return true;
    if (player && command.type === "preset") {
      const link = `v=1&preset=${command.name}&merges=${store.state.summary?.max_merges}`;
      if (await openEarly(link, false)) return true;
    }
    if (player && PLAYABLE.includes(command.type)) return Boolean(await player.send(command));
    startWaiting();
    return false;
  }

  /**
   * Requests keep their order while a recording is fetched.
   * @template Outcome
   * @param {() => Promise<() => Outcome>} turn
   * @returns {Promise<Awaited<Outcome>>}
   */
  function inTurn(turn) {
    return new Promise((resolve) => {
      inOrder = inOrder.then(async () => resolve(/** @type {any} */ ((await turn())())));
    });
  }

  return {
    can: session.can,
    send(command, payload, visit) {
      if (command.type === "speed") speed = command;
      const toEngine = () => session.send(command, payload, visit);
      return inTurn(async () => ((await playEarly(command)) ? async () => /** @type {const} */ (true) : toEngine));
    },
    ask: (query, ...rest) =>
      inTurn(async () => {
        // A file must hold what was on screen when it was asked for.
        if (DOWNLOADS.has(query.type)) startWaiting();
        return () => session.ask(query, ...rest);
      }),
  };
}

/**
 * A recording that shows its first merges as a run with another Max merges would.
 * @param {Recording} recording
 * @param {number} wanted
 * @returns {Recording}
 */
function withMaxMerges({ summary, frames, ...rest }, wanted) {
  const link = linkFields(summary.link);
  link.set("merges", String(wanted));
  return {
    ...rest,
    summary: { ...summary, link: String(link), max_merges: wanted, merges: Math.min(wanted, rest.most_merges) },
    frames: frames.map((frame) => ({ ...frame, metrics: { ...frame.metrics, step: `${frame.step} / ${wanted}` } })),
  };
}
