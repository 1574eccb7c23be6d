/** @import { App } from "../../core/app.js" */
import { find, findAll, setText } from "../../ui/dom.js";
import { counted, grouped } from "../../ui/numbers.js";

/**
 * The Tokenization panel's controls: which words are shown, the search and the legend.
 * @param {App} app
 * @param {HTMLElement} panel
 */
export function mountWordTools({ store, source, setView }, panel) {
  const status = find(panel, ".status");
  const switcher = find(panel, ".segmented");
  const modes = /** @type {HTMLButtonElement[]} */ (findAll(switcher, "button"));
  const searchRow = find(panel, ".search");
  const search = find(searchRow, "input", HTMLInputElement);
  const marker = find(panel, "#legend-marker");
  let corpus = "";

  function showMode() {
    const { summary, page } = store.state;
    const mode = page.show ?? "touched";
    if (!summary) return;
    const isText = summary.read_as === "text";
    const offered = { touched: !summary.fitted, all: true, passage: isText };
    const shown =
      offered[/** @type {keyof typeof offered} */ (mode)] === true ? mode : summary.fitted ? "all" : "touched";
    for (const button of modes) {
      button.hidden = !offered[/** @type {keyof typeof offered} */ (button.value)];
      button.ariaPressed = String(button.value === shown);
    }
    switcher.hidden = !source.can.has("engine") || (Boolean(summary.fitted) && !isText);
    searchRow.hidden = !source.can.has("engine") || Boolean(summary.fitted) || shown === "passage";
    setView({
      words: shown === "all" && summary.fitted ? "touched" : shown,
      search: searchRow.hidden ? "" : search.value,
    });
  }

  for (const button of modes) {
    button.addEventListener("click", () => {
      const isUsual = button.value === (store.state.summary?.fitted ? "all" : "touched");
      store.setPage({ show: isUsual ? "" : button.value });
      search.value = "";
      showMode();
    });
  }
  search.addEventListener("input", showMode);
  store.watch(["page"], showMode);

  store.onSummary((summary) => {
    const { options } = summary;
    if (corpus !== summary.corpus) search.value = "";
    corpus = summary.corpus;
    showMode();
    setText(find(panel, "#legend-unit"), options.unit === "byte" ? "Byte" : "Character");
    marker.hidden = options.marker === "none";
    setText(find(marker, ".part-marker"), options.marker_text);
    setText(find(marker, ":scope > :last-child"), options.marker === "start" ? "Start-of-word" : "End-of-word");
  });
  store.onFrame(({ words }, summary) => {
    find(panel, "#legend-frequency").hidden = words.type === "passage";
    const some = words.type === "rows" && words.listing !== "all" ? `${grouped(words.words)} of ` : "";
    setText(status, some + counted(summary.words, "word"));
  });
}
