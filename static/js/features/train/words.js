/** @import { App } from "../../core/app.js" */
/** @import { Frame, Summary, WordRow, WordsWindow } from "../../core/protocol.js" */
/** @import { Size } from "../../ui/dom.js" */
import { CHIP_GAP, CHIP_HEIGHT, chipsWidth, shrinkToFit, widthOf } from "../../ui/chips.js";
import { find, forgetChildren, make, setAttribute, setText, syncChildren, watchSize } from "../../ui/dom.js";
import { finishMotion, motionTime, slideTogether } from "../../ui/motion.js";
import { roving } from "../../ui/roving.js";
import { emphasisOf, placedTokens, syncTokens } from "../../ui/token-rows.js";
import { VirtualList } from "../../ui/virtual-list.js";

const LIST_REM = 1.2;
const ROW_EM = 2.15;
const OWNER_EM = 0.65;
const [LARGEST_REM, SMALLEST_REM] = [3.2, 0.9];

/**
 * The width in pixels of a row's two numbers with their gaps.
 * @param {number} digits
 * @param {number} font
 * @param {number} rem
 */
const numbersWidth = (digits, font, rem) => 2 * (countEm(digits) * Math.max(0.66 * font, 0.9 * rem) + 0.4 * font);
const countEm = (/** @type {number} */ digits) => 0.62 * (digits + 1);

/**
 * The largest chips at which a small corpus fits whole. It goes by the unmerged words, so it holds for the whole run.
 * @param {NonNullable<Summary["fitted"]>} words
 * @param {number} digits
 * @param {Size} size
 * @param {number} above Room in em over each line of chips.
 * @param {number} smallestRem
 */
function fit(words, digits, { width, height, rem }, above, smallestRem) {
  const smallest = Math.max(SMALLEST_REM, smallestRem) * rem;
  const widths = words.map(([symbols, cells]) => widthOf(symbols, cells));
  for (let font = LARGEST_REM * rem; font > smallest; font -= 0.5) {
    for (let columns = 1; columns <= Math.min(3, words.length); columns += 1) {
      const room = ((width - (columns - 1) * 0.8 * font) / columns - numbersWidth(digits, font, rem)) / font - 0.3;
      const lines = widths.map((word) => (word <= room ? 1 : Math.ceil(word / (room - 1.7))));
      // Only a long word may wrap, and only in a single column.
      if (room < 4 || lines.some((count, word) => count > 1 && (columns > 1 || words[word][0] < 14))) continue;
      const rows = columns === 1 ? lines.reduce((a, b) => a + b) : Math.ceil(words.length / columns);
      if (rows * (CHIP_HEIGHT + 0.55 + above) * font <= height && (rows < 2 * words.length || font < 2.3 * rem)) {
        return { font, columns };
      }
    }
  }
  return { font: smallest, columns: 1 };
}

/**
 * The list of words, each as chips with its frequency.
 * @param {App} app
 * @param {HTMLElement} panel
 */
export function mountWords({ store, setView }, panel) {
  const viewport = find(panel, ".rows-viewport");
  let listing = "";
  let listRem = LIST_REM;
  let size = { width: 0, height: 0, rem: 14 };
  const list = new VirtualList(viewport, (offset) => {
    if (!store.state.summary?.fitted) setView({ scrolled: [listing, offset] });
  });
  roving(viewport, ".tok:not(.ghost)");

  /** @param {Summary} summary */
  function layOut(summary) {
    const digits = summary.count_digits;
    // Presenter mode sets this to ask for larger chips.
    const smallestRem = Number(getComputedStyle(panel).getPropertyValue("--smallest-chip"));
    listRem = Math.max(LIST_REM, smallestRem);
    const above = summary.has_parts ? OWNER_EM : 0;
    viewport.style.setProperty("--above", `${above}em`);
    viewport.classList.toggle("fitted", Boolean(summary.fitted));
    const { font, columns } = summary.fitted
      ? fit(summary.fitted, digits, size, above, smallestRem)
      : { font: listFont(), columns: 1 };
    list.rows.style.setProperty("--chip-size", `${font}px`);
    list.rows.style.setProperty("--columns", String(columns));
    list.rows.style.setProperty("--count-width", `${countEm(digits)}em`);
    list.resize(size.height, Math.round((ROW_EM + above) * font));
    if (size.width && !summary.fitted) {
      const span = Math.floor(room(summary) / (widthOf(1, 1) + CHIP_GAP)) + 2;
      setView({ span: Math.max(4, Math.min(32, span)), rows: Math.min(48, list.capacity) });
    }
  }

  const listFont = () => listRem * size.rem;
  const room = (/** @type {Summary} */ summary) =>
    (size.width - numbersWidth(summary.count_digits, listFont(), size.rem)) / listFont();

  /**
   * @param {Frame} frame
   * @param {WordsWindow} words
   * @param {Summary} summary
   */
  function draw(frame, words, summary) {
    const emphasis = emphasisOf(frame);
    /** @type {(item: HTMLElement, row: WordRow) => void} */
    const update = (item, row) => {
      const [count, tokens, adds] = /** @type {HTMLElement[]} */ ([...item.children]);
      setText(count, row.count ? `×${row.count}` : "…");
      setText(adds, row.adds ? `+${row.adds}` : "");
      setAttribute(tokens, "dir", row.rtl && !row.tokens.owners && "rtl");
      syncTokens(tokens, placedTokens(row.tokens, row.beside), emphasis);
      shrinkToFit(tokens, summary.fitted ? 0 : chipsWidth(row.tokens.ids, frame.styles), room(summary));
    };
    const create = () => make("li", "", make("span", "freq"), make("span", "toks"), make("span", "adds"));
    syncChildren(list.rows, words.rows, ({ key }) => key, create, update);
    if (!words.total) list.rows.append(make("li", "none", "No word holds that."));
    list.show(summary.fitted ? 0 : words.total, words.offset, words.listing === listing ? undefined : "start");
    listing = words.listing;
  }

  /** Scrolls to the active pair if the words do not all fit. */
  function showActiveWords() {
    const isCrowded = viewport.scrollHeight > viewport.clientHeight + 4;
    viewport.classList.toggle("crowded", isCrowded);
    const active = viewport.querySelector("li:has(.first)");
    if (isCrowded && active instanceof HTMLElement) viewport.scrollTop = active.offsetTop;
  }

  store.onSummary((summary) => {
    viewport.classList.remove("crowded");
    forgetChildren(list.rows);
    listing = "";
    setView({ scrolled: ["", 0] });
    layOut(summary);
  });
  store.onFrame((frame, summary, previous) => {
    const { words } = frame;
    viewport.hidden = words.type !== "rows";
    if (words.type !== "rows") {
      listing = "";
      return;
    }
    if (words.listing !== listing && words.offset) setView({ scrolled: ["", 0] });
    const duration = frame.phase === "merge" && words.listing === listing ? motionTime(frame, previous) : 0;
    if (frame.position !== previous?.position) finishMotion(viewport);
    if (duration) slideTogether(viewport, duration, () => draw(frame, words, summary));
    else draw(frame, words, summary);
    if (summary.fitted && (!previous || frame.phase === "best")) showActiveWords();
  });
  watchSize(viewport, (measured) => {
    size = measured;
    const { frame, summary } = store.state;
    if (!frame || !summary) return;
    layOut(summary);
    if (frame.words.type === "rows") draw(frame, frame.words, summary);
    if (summary.fitted) showActiveWords();
  });
}
