/** @import { App } from "../../core/app.js" */
/** @import { State } from "../../core/store.js" */
/** @import { Recent } from "../../storage/recent.js" */
import { runLink } from "../../core/url.js";
import { recentCorpora, remember, remove, sweeper } from "../../storage/recent.js";
import { button, debounce, find, make } from "../../ui/dom.js";
import { counted } from "../../ui/numbers.js";

const RESTING_MS = 300;
const TITLE_LETTERS = 28;

/** The start of typed words, in quotes. @param {string} text */
function opening(text) {
  const lines = text.trim().slice(0, 200);
  const letters = [...lines.replace(/,?\s*\n\s*/g, ", ").replace(/\s+/g, " ")];
  return `“${letters.slice(0, TITLE_LETTERS).join("").trimEnd()}${letters.length > TITLE_LETTERS ? "…" : ""}”`;
}

/** @param {Recent} entry */
export function describe({ detail, time }) {
  return `${detail} · ${new Date(time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "medium" })}`;
}

/**
 * The entry for what is on screen, unless that is a preset.
 * @param {State} state
 * @returns {Recent | null}
 */
export function entryOf(state) {
  const { summary, visit, page } = state;
  if (!summary || !visit || summary.preset) return null;
  const reading = ["show", "at"].filter((key) => page[key]).map((key) => [key, page[key]]);
  return {
    visit: visit.id,
    corpus: `${summary.corpus} ${summary.name}`,
    link: [runLink(state), String(new URLSearchParams(reading))].filter(Boolean).join("&"),
    title: summary.name || opening(summary.text ?? summary.sample),
    detail: counted(summary.words, "word"),
    time: Date.now(),
  };
}

/**
 * Keeps the corpus on screen in the list of recent ones, and runs the dialog that removes them.
 * @param {App} app
 * @param {HTMLDialogElement} dialog
 * @param {() => void} onChange
 * @returns {() => void} Opens the dialog.
 */
export function keepRecent({ store, fail }, dialog, onChange) {
  const sweep = sweeper(() => [runLink(store.state), location.hash]);
  const sweeping = debounce(RESTING_MS, () => sweep().catch(fail));
  let latest = /** @type {Recent | null} */ (null);
  let isDraft = false;
  const saving = debounce(RESTING_MS, () => latest && remember(latest, isDraft));

  store.watch(["frame", "page", "visit", "arriving"], (state, before) => {
    const { summary, visit, page, arriving } = state;
    // While a link opens, the page's keys are already those of the corpus to come.
    if (arriving && summary === before.summary && visit === before.visit) return;
    const entry = page.lesson || page.embed ? null : entryOf(state);
    const isOther = entry?.visit !== latest?.visit || entry?.corpus !== latest?.corpus;
    if (!isOther && entry?.link === latest?.link) return;
    if (isOther) saving.flush();
    latest = entry;
    isDraft = !visit?.isLink && !summary?.name;
    saving.call();
    if (!isOther) return;
    saving.flush();
    sweeping.call();
    onChange();
  });
  addEventListener("pagehide", saving.flush);
  sweeping.call();

  /** @type {Set<string>} */
  const struck = new Set();

  /** @param {Recent} entry */
  function row(entry) {
    const toggle = button("", "", () => {
      if (!struck.delete(entry.corpus)) struck.add(entry.corpus);
      show();
    });
    const name = make("div", "", make("bdi", "", entry.title), make("p", "soft", describe(entry)));
    const item = make("li", "", name, toggle);
    function show() {
      toggle.textContent = item.classList.toggle("removed", struck.has(entry.corpus)) ? "Undo" : "Remove";
      toggle.ariaLabel = `${toggle.textContent} ${entry.title}`;
    }
    show();
    return item;
  }

  dialog.addEventListener("close", () => {
    if (dialog.returnValue === "done") remove(struck);
    sweeping.call();
    onChange();
  });
  return () => {
    saving.flush();
    struck.clear();
    dialog.returnValue = "";
    find(dialog, "ul").replaceChildren(...recentCorpora().map(row));
    dialog.showModal();
    // Not by `autofocus`, which browsers report as an error in an embedded page.
    find(dialog, "[value=done]").focus();
  };
}
