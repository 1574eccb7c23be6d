/** @import { App } from "../../core/app.js" */
/** @import { Progress } from "../../core/types.js" */

import { loadBlob, saveBlob } from "../../storage/blobs.js";
import { button, find } from "../../ui/dom.js";
import { drawProgress } from "../../ui/progress.js";

const NOT_KEPT = "This browser would not store the tokenizer file, so a reload will ask for it again.";

/**
 * The Tokenizer field, and the view's progress bar and error.
 * @param {App} app
 * @param {HTMLElement} panel
 * @param {() => void} opened Called once a file has become the tokenizer.
 */
export function mountTokenizers({ store, source, setFlag, sendCommand, fail, track }, panel, opened) {
  const select = find(panel, "#model", HTMLSelectElement);
  const fileOption = find(select, "[value=file]", HTMLOptionElement);
  const picker = find(panel, "#tokenizer-file", HTMLInputElement);
  const error = find(panel, "#encode-error");
  const progress = find(panel, "#model-progress");
  let fileModel = "";
  /** @type {Progress | null} */
  let encodingProgress = null;
  /** The progress of a file that is being opened. @type {Progress | null} */
  let fileProgress = null;
  /** @type {File | null} */
  let opening = null;

  const title = () => select.selectedOptions[0]?.text ?? "";
  const draw = () => drawProgress(progress, fileProgress ?? encodingProgress);

  /** @param {string} model */
  function use(model, name = "") {
    // The file that a link asks for opens at the link's place.
    const fromTheTop = model === store.state.page.model ? null : { k: "", finding: "", word: "", "first-token": "" };
    store.setPage({ model, "model-name": name, ...fromTheTop });
  }

  /**
   * @param {string} message
   * @param {{retry?: (() => void) | null, offersFile?: boolean}} ways
   */
  function showError(message, { retry, offersFile } = {}) {
    const file = offersFile ? button("Open a file", "link", () => picker.click()) : "";
    error.replaceChildren(...(message ? [message, file, retry ? button("Try again", "link", retry) : ""] : []));
  }

  /** @param {Progress | null} reported */
  function showProgress(reported) {
    encodingProgress = reported;
    if (reported) showError("");
    draw();
  }

  /** @param {File} file */
  async function load(file) {
    const name = file.name.slice(0, 200);
    /** @param {Progress | null} reported */
    const report = (reported) => {
      if (opening === file) fileProgress = reported;
      draw();
    };
    opening = file;
    report({ stage: "loading", done: 0, total: 0 });
    try {
      const model = await source.ask({ type: "tokenizer", name }, file, report);
      if (!model) return;
      await saveBlob(model, await file.arrayBuffer()).catch(() => fail(new Error(NOT_KEPT)));
      if (opening !== file) return;
      use(model, name);
      opened();
    } catch (failure) {
      const stays = store.state.encoding ? ` The tokens below are still from “${title()}”.` : "";
      if (opening === file)
        showError(`${name}: ${/** @type {Error} */ (failure).message}${stays}`, { offersFile: true });
    } finally {
      report(null);
    }
  }

  /** @param {File | undefined} file */
  const open = (file) => file && track(load(file));

  /**
   * Sends the tokenizer file again, since the engine forgets it when the connection closes.
   * @param {Parameters<typeof source.ask>[2]} onProgress
   * @returns {Promise<string | null>} Null if it was cancelled.
   */
  async function sendAgain(onProgress) {
    const { model, "model-name": name = "" } = store.state.page;
    const file = await loadBlob(model);
    if (file) return source.ask({ type: "tokenizer", name }, file, onProgress);
    const message = `This link needs the tokenizer file ${name || "that it was made with"}, which this browser does not hold.`;
    throw Object.assign(new Error(message), { code: "missing-file" });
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
    else {
      opening = fileProgress = null;
      draw();
      if (select.value === "file") use(fileModel, fileOption.text);
      else use(select.value);
    }
    show();
  });
  picker.addEventListener("change", () => {
    open(picker.files?.[0]);
    picker.value = "";
  });
  find(progress, "button").addEventListener("click", () => sendCommand({ type: "cancel" }));
  store.watch(["page"], show);
  return { showError, showProgress, sendAgain, open, title };
}
