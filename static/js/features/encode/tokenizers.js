/** @import { App } from "../../core/app.js" */

import { loadBlob, saveBlob } from "../../storage/blobs.js";
import { button, find, setAttribute, setText } from "../../ui/dom.js";

const GONE = "This browser no longer holds that tokenizer file.";

/**
 * The Tokenizer field, with the progress and errors of loading one.
 * @param {App} app
 * @param {HTMLElement} panel
 */
export function mountTokenizers({ store, source, setFlag }, panel) {
  const select = find(panel, "#model", HTMLSelectElement);
  const fileOption = find(select, "[value=file]", HTMLOptionElement);
  const picker = find(panel, "#tokenizer-file", HTMLInputElement);
  const error = find(panel, "#encode-error");
  const progress = find(panel, "#model-progress");
  let fileModel = "";

  /** @param {string} model */
  const use = (model, name = "") => store.setPage({ model, "model-name": name, k: "", word: "" });

  /**
   * @param {string} message
   * @param {(() => void) | null} retry Given when the tokenizer is what failed.
   */
  function showError(message, retry = null) {
    progress.hidden = true;
    const ways = retry ? [button("Open a file", "link", () => picker.click()), button("Try again", "link", retry)] : [];
    error.replaceChildren(...(message ? [message, ...ways] : []));
  }

  /** @param {{stage: string, done: number, total: number}} loading */
  function showProgress({ stage, done, total }) {
    error.replaceChildren();
    progress.hidden = false;
    setText(find(progress, "label"), stage === "downloading" ? "Downloading, once only…" : "Loading…");
    setAttribute(find(progress, "progress"), "value", total > 0 && done / total);
  }

  /** @param {File | undefined} file */
  async function open(file) {
    if (!file) return;
    showProgress({ stage: "loading", done: 0, total: 0 });
    try {
      const name = file.name.slice(0, 200);
      const model = await source.ask({ type: "tokenizer", name }, file);
      if (!model) return;
      await saveBlob(model, await file.arrayBuffer()).catch(() => {});
      showError("");
      use(model, name);
    } catch (failure) {
      showError(`${file.name}: ${/** @type {Error} */ (failure).message}`);
    }
  }

  /** Uploads the tokenizer file again, since the server forgets it when the socket closes. */
  async function sendAgain() {
    const { model, "model-name": name = "" } = store.state.page;
    const file = await loadBlob(model);
    if (!file) throw new Error(GONE);
    await source.ask({ type: "tokenizer", name }, file);
  }

  function show() {
    const { model = "", "model-name": name = "A file" } = store.state.page;
    if (model.startsWith("file:")) {
      fileModel = model;
      Object.assign(fileOption, { text: name, hidden: false });
    }
    select.value = model.startsWith("file:") ? "file" : model;
    setFlag("model", Boolean(model));
  }

  select.addEventListener("change", () => {
    if (select.value === "open") picker.click();
    else if (select.value === "file") use(fileModel, fileOption.text);
    else use(select.value);
    show();
  });
  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
    picker.value = "";
  });
  store.watch(["page"], show);
  return { showError, showProgress, sendAgain, open, title: () => select.selectedOptions[0]?.text ?? "" };
}
