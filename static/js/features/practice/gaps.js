/** @import { Pair, TaskFrame } from "../../core/protocol.js" */
import { CHIP_HEIGHT, chip, chipsWidth, glyphText, readsRightToLeft } from "../../ui/chips.js";
import { findAll, make, watchSize } from "../../ui/dom.js";

const GAP_PX = 24;

/**
 * The words, with a button in each gap between two tokens.
 * @param {HTMLElement} list
 * @param {(row: number[]) => void} pick The two tokens, then the second one's word if that is another.
 * @param {() => void} changed
 */
export function gappedWords(list, pick, changed) {
  let size = { width: 0, height: 0, rem: 14 };
  /** @type {TaskFrame | null} */
  let shown = null;
  const gapsOf = (/** @type {Element} */ word) => findAll(word, "button.gap");

  function fit() {
    if (!shown || !size.width) return;
    const { words, styles } = shown;
    const across = words.map(
      ([, ids]) => (size.width - GAP_PX * ids.length) / (chipsWidth(ids, styles) - 0.2 * ids.length + 2),
    );
    const down = innerWidth < 900 ? Infinity : size.height / (words.length * (CHIP_HEIGHT + 0.4));
    list.style.setProperty("--chip-size", `${Math.max(size.rem, Math.min(2.3 * size.rem, down, ...across))}px`);
  }

  function showJoins() {
    for (const token of findAll(list, ".tok")) {
      const beside = [token.previousElementSibling, token.nextElementSibling];
      token.classList.toggle(
        "joined",
        beside.some((gap) => gap?.ariaPressed === "true"),
      );
    }
  }

  /**
   * @param {TaskFrame} task
   * @param {Pair} pair
   * @param {number} nextWord The word after the gap, or 0 for a gap inside a word.
   */
  function gap({ kind, styles }, pair, nextWord) {
    if (kind === "count") return make("span", "gap");
    const button = Object.assign(make("button", "gap"), { type: "button", tabIndex: -1 });
    button.ariaLabel = `Join ${pair.map((id) => glyphText(styles[id][1])).join(" and ")}`;
    if (kind !== "pick") button.ariaPressed = "false";
    button.addEventListener("click", () => {
      if (list.inert) return;
      if (kind === "pick") {
        for (const other of findAll(list, ".won")) other.classList.remove("won");
        const right = nextWord ? list.children[nextWord].querySelector(".tok") : button.nextElementSibling;
        for (const token of [button.previousElementSibling, right]) token?.classList.add("won");
        pick(nextWord ? [...pair, nextWord] : pair);
        return;
      }
      button.ariaPressed = String(button.ariaPressed !== "true");
      showJoins();
      changed();
    });
    return button;
  }

  // The gaps are one tab stop, with the arrow keys moving among them.
  list.addEventListener("focusin", ({ target }) => {
    for (const button of gapsOf(list)) button.tabIndex = button === target ? 0 : -1;
  });
  list.addEventListener("keydown", (event) => {
    const target = /** @type {HTMLElement} */ (event.target);
    const rows = [...list.children].map(gapsOf).filter((gaps) => gaps.length);
    const row = rows.findIndex((gaps) => gaps.includes(target));
    const along = { ArrowRight: 1, ArrowLeft: -1 }[event.key];
    const down = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (row < 0 || !(along || down)) return;
    event.preventDefault();
    const [all, other] = [rows.flat(), rows[row + (down ?? 0)] ?? []];
    if (along) all[all.indexOf(target) + (target.closest("[dir=rtl]") ? -along : along)]?.focus();
    else other[Math.min(rows[row].indexOf(target), other.length - 1)]?.focus();
  });
  watchSize(/** @type {HTMLElement} */ (list.parentElement), (measured) => {
    size = measured;
    fit();
  });

  return {
    /** @param {TaskFrame} task */
    show(task) {
      shown = task;
      const { words, styles, kind } = task;
      const rows = words.map(([frequency, ids], word) => {
        // The gap after a word's last token is offered too, since joining it is a mistake worth catching.
        const next = kind === "pick" ? words[word + 1]?.[1][0] : undefined;
        const parts = ids.flatMap((id, at) => {
          const right = ids[at + 1] ?? next;
          return right === undefined
            ? [chip(styles[id])]
            : [chip(styles[id]), gap(task, [id, right], at === ids.length - 1 ? word + 1 : 0)];
        });
        const tokens = make("span", "toks", ...parts);
        if (readsRightToLeft(ids, styles)) tokens.dir = "rtl";
        return make("li", "", make("span", "freq", frequency && `×${frequency}`), tokens);
      });
      list.replaceChildren(...rows);
      list.inert = false;
      gapsOf(list)[0]?.setAttribute("tabindex", "0");
      fit();
    },
    focus: () => gapsOf(list)[0]?.focus(),
    lock() {
      list.inert = true;
    },
    attempt: () =>
      [...list.children].map((word) => gapsOf(word).flatMap((g, at) => (g.ariaPressed === "true" ? [at] : []))),
    /** @param {number[][]} closed */
    fill(closed) {
      for (const [word, row] of [...list.children].entries()) {
        for (const [at, button] of gapsOf(row).entries())
          button.ariaPressed = String(Boolean(closed[word]?.includes(at)));
      }
      showJoins();
    },
  };
}
