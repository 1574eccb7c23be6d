/** @import { App } from "../../core/app.js" */
import { find, make, setText } from "../../ui/dom.js";
import { drawProgress } from "../../ui/progress.js";

const TOAST_MS = 2500;
const SUBJECT_KEYS = ["view", "mode", "model", "problem", "present"];

/**
 * The state of the connection, the progress of slow work, and short-lived messages.
 * @param {App} app
 * @param {HTMLElement} root
 */
export function mountNotices({ store, sendCommand, setFlag }, root) {
  const connection = find(root, "#connection");
  const progress = find(root, "#progress");
  const loading = find(root, "#loading");
  const toast = find(root, "#toast");
  const message = find(toast, "p");
  let timer = 0;

  store.watch(["trouble"], ({ trouble }) => {
    connection.hidden = !trouble;
    setText(connection, trouble);
  });

  store.watch(["loading", "summary"], ({ loading: now, summary }) => {
    setFlag("loading", Boolean(now) && (summary ? "behind" : "first"));
    drawProgress(loading, now);
    setText(find(loading, "label"), now?.stage === "downloading" ? "Downloading BPE Lab…" : "Starting BPE Lab…");
  });
  store.watch(["progress"], (state) => drawProgress(progress, state.progress));
  find(progress, "button").addEventListener("click", () => sendCommand({ type: "cancel" }));

  /** Copies without the clipboard API, or else leaves the link selected. @param {string} text */
  function copyByHand(text) {
    const field = Object.assign(make("input"), { type: "text", readOnly: true, value: text, ariaLabel: "Link" });
    message.append(field);
    field.select();
    const copied = document.execCommand("copy");
    if (copied) field.remove();
    message.prepend(copied ? "Link copied. " : "Copy the link below. ");
    return copied;
  }

  store.watch(["toast"], (state) => {
    clearTimeout(timer);
    toast.hidden = !state.toast;
    if (!state.toast) return;
    const { text, failed, stays, copy } = state.toast;
    message.replaceChildren(text);
    toast.classList.toggle("warning", Boolean(failed));
    const needsUser = copy !== undefined && !copyByHand(copy);
    const isStaying = toast.classList.toggle("stays", Boolean(failed || stays || needsUser));
    if (!isStaying) timer = setTimeout(() => store.set({ toast: null }), TOAST_MS);
  });
  find(toast, ".close").addEventListener("click", () => store.set({ toast: null }));
  addEventListener("keydown", (event) => event.key === "Escape" && store.set({ toast: null }));
  // A message ends with what it was about. The same run, reopened after a lost connection, is no change.
  store.watch(["summary", "page"], (state, before) => {
    const isNewRun = before.summary && before.summary.link !== state.summary?.link;
    const isElsewhere = SUBJECT_KEYS.some((key) => state.page[key] !== before.page[key]);
    if ((isNewRun || isElsewhere) && state.toast && state.toast === before.toast) store.set({ toast: null });
  });
}
