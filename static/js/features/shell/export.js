/** @import { App } from "../../core/app.js" */
import { download, find, findAll, setText } from "../../ui/dom.js";

/**
 * The Export menu, which downloads the run in the chosen format.
 * @param {App} app
 * @param {HTMLElement} sheet
 */
export function mountExport({ store, source, flushEdits }, sheet) {
  const error = find(sheet, ".error");
  sheet.addEventListener("toggle", () => setText(error, ""));
  for (const button of /** @type {HTMLButtonElement[]} */ (findAll(sheet, "button"))) {
    button.addEventListener("click", async () => {
      flushEdits();
      try {
        const file = await source.ask({ type: "export", format: button.value });
        if (!file) return;
        download(file);
        sheet.hidePopover();
        if (file.notice) store.set({ toast: { text: file.notice, stays: true } });
      } catch (failure) {
        setText(error, /** @type {Error} */ (failure).message);
      }
    });
  }
}
