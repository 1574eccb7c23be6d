/** The list of the user's recent corpora, which all tabs share. */

import { linkFields } from "../core/url.js";
import { deleteBlob } from "./blobs.js";
import { setting } from "./settings.js";

/**
 * @typedef {object} Recent
 * @property {string} visit The visit that wrote it.
 * @property {string} corpus The same for the same words under the same name.
 * @property {string} link With its options, choices and position.
 * @property {string} title
 * @property {string} detail
 * @property {number} time When it was last used.
 * @property {boolean} [isRemoved] It is out of the menu, and waits for its stored corpus to be freed.
 */

const KEY = "bpelab.recent.1";
const MOST = 20;
const ANSWER_MS = 500;
const storage = setting("localStorage", KEY);

const storedKey = (/** @type {string} */ link) => linkFields(link).get("stored");

/** @returns {Recent[]} Newest first. */
function read() {
  try {
    /** @type {Recent[]} */
    const entries = JSON.parse(storage.get() ?? "[]");
    return entries.filter((entry) => typeof entry?.link === "string");
  } catch {
    return [];
  }
}

/** @param {Recent[]} entries */
function write(entries) {
  storage.set(JSON.stringify(entries));
}

/** One entry for each corpus, newest first. */
export function recentCorpora() {
  const kept = read().filter((entry) => !entry.isRemoved);
  return kept.filter((entry) => entry === kept.find((other) => other.corpus === entry.corpus));
}

/** Calls the listener when another tab has changed the list. @param {() => void} listener */
export function watchRecent(listener) {
  addEventListener("storage", ({ key }) => key === KEY && listener());
}

/**
 * Puts an entry first, in place of what its visit wrote before.
 * @param {Recent} entry
 * @param {boolean} isDraft Typing may pass through the words of another entry, which must then stay.
 */
export function remember(entry, isDraft) {
  const entries = read();
  const own = entries.find((other) => other.visit === entry.visit);
  if (own?.isRemoved && own.corpus === entry.corpus) return;
  const others = entries.filter((other) => other !== own && (isDraft || other.corpus !== entry.corpus));
  // Each key typed into a long text stores another copy of it.
  if (own && own.corpus !== entry.corpus && storedKey(own.link)) others.push({ ...own, visit: "", isRemoved: true });
  const listed = others.filter((other) => !other.isRemoved).slice(0, MOST - 1);
  write([entry, ...listed, ...others.filter((other) => other.isRemoved)]);
}

/** Takes corpora out of the menu. @param {Set<string>} corpora */
export function remove(corpora) {
  write(read().map((entry) => (corpora.has(entry.corpus) ? { ...entry, isRemoved: true } : entry)));
}

/**
 * Returns a function that frees the removed corpora, but for those that another entry or an open tab still needs.
 * @param {() => string[]} linksInUse This tab's.
 */
export function sweeper(linksInUse) {
  const tabs = new BroadcastChannel(KEY);
  tabs.addEventListener("message", ({ data }) => data === "ask" && tabs.postMessage(linksInUse()));

  return async function sweep() {
    const removed = read().filter((entry) => entry.isRemoved);
    if (!removed.length) return;
    /** @type {string[]} */
    const links = [];
    const signal = AbortSignal.timeout(ANSWER_MS);
    tabs.addEventListener("message", ({ data }) => Array.isArray(data) && links.push(...data), { signal });
    tabs.postMessage("ask");
    await new Promise((resolve) => signal.addEventListener("abort", resolve));
    links.push(...linksInUse());
    const wordsOf = (/** @type {string} */ link) => storedKey(link) ?? linkFields(link).get("words");
    const shown = new Set(links.map(wordsOf));
    const gone = new Set(removed.map(({ link }) => link).filter((link) => !shown.has(wordsOf(link))));
    const left = read().filter((entry) => !(entry.isRemoved && gone.has(entry.link)));
    const needed = new Set(left.map(({ link }) => storedKey(link)));
    write(left);
    for (const key of [...gone].map(storedKey)) if (key && !needed.has(key)) await deleteBlob(key);
  };
}
