/** @import { App } from "../../core/types.js" */
import { download, find, findAll, setText } from "../../ui/dom.js";

/** @param {App} app */
export function mountExport({ store, source, beforePlaying }) {
  const sheet = find(document, "#export");
  const error = find(sheet, ".error");
  sheet.addEventListener("toggle", () => setText(error, ""));
  for (const button of /** @type {HTMLButtonElement[]} */ (findAll(sheet, "button"))) {
    button.addEventListener("click", async () => {
      for (const flush of beforePlaying) flush();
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
