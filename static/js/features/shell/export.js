/** @import { App } from "../../core/app.js" */
import { download, find, findAll, setText } from "../../ui/dom.js";
import { problemOnScreen, refusedWords, subjectOf } from "./subject.js";

/** What is exported, where that is not simply what is on screen. @type {Record<string, string>} */
const SCOPES = {
  model: "These export the run in Train, not the tokenizer or the text on screen.",
  encoding: "These export the run in Train, which made this tokenizer, not the text on screen.",
  problem: "These export this problem with its solution, not your answers. SVG shows its start.",
  exercise: "These export the run in Train, not your answers.",
  check: "These export the run in Train, not your merges.",
  worksheets: "These export the run in Train, not the worksheets.",
};

/**
 * The Export menu, which downloads the run, or the fresh problem on screen, in the chosen format.
 * @param {App} app
 * @param {HTMLElement} sheet
 */
export function mountExport(app, sheet) {
  const { store, source, fail, flushEdits } = app;
  const error = find(sheet, ".error");
  const scope = find(sheet, "#export-scope");
  sheet.addEventListener("toggle", () => setText(error, ""));
  store.watch(["page"], ({ page }) => {
    setText(scope, SCOPES[subjectOf(page)] ?? "");
    scope.hidden = !scope.textContent;
  });
  for (const button of /** @type {HTMLButtonElement[]} */ (findAll(sheet, "button"))) {
    button.addEventListener("click", async () => {
      flushEdits();
      setText(error, "");
      try {
        const problem = problemOnScreen(store.state.page);
        const file = await source.ask({ type: "export", format: button.value, problem });
        if (!file) return;
        download(file);
        sheet.hidePopover();
        const text = [file.notice, refusedWords(app)].filter(Boolean).join("\n");
        if (text) store.set({ toast: { text, stays: true } });
      } catch (failure) {
        // The menu may have been closed while the export was under way.
        if (sheet.matches(":popover-open")) setText(error, /** @type {Error} */ (failure).message);
        else fail(/** @type {Error} */ (failure));
      }
    });
  }
}
