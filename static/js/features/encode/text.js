/** @import { App } from "../../core/app.js" */
/** @import { TextWord } from "../../core/protocol.js" */
import { chip, readsRightToLeft } from "../../ui/chips.js";
import { find, findAll, forgetChildren, make, setAttribute, setText, syncChildren, watchSize } from "../../ui/dom.js";
import { grouped } from "../../ui/numbers.js";
import { roving } from "../../ui/roving.js";
import { bringIntoView } from "../../ui/scrolling.js";
import { markToken, placedTokens } from "../../ui/token-rows.js";

const DIFFERS = "≠ marks a word that longest match would split another way.";

/**
 * The text as tokens, each with its id. A click picks a word.
 * @param {App} app
 * @param {HTMLElement} panel
 * @param {(word: number, symbol: number) => void} pick
 */
export function mountEncodedText({ store }, panel, pick) {
  const flow = find(panel, ".encoded");
  const pages = find(panel, ".pages");
  const viewport = find(panel, ".viewport");
  roving(viewport, "button");

  /** @param {TextWord} word */
  function create({ index }) {
    const button = Object.assign(make("button", "", make("span", "toks")), { type: "button", tabIndex: -1 });
    button.addEventListener("click", ({ target }) => {
      const token = /** @type {Element} */ (target).closest("[data-at]") ?? button.querySelector("[data-at]");
      if (token) pick(index, Number(token.getAttribute("data-at")));
    });
    return button;
  }

  /**
   * @param {HTMLElement} element
   * @param {number | null} id
   */
  function withId(element, id) {
    element.append(make("small", "id", ` ${id ?? "–"} `));
    element.style.setProperty("--id-width", `${0.44 * String(id).length * Number(id !== null)}rem`);
    return element;
  }

  store.watch(["encoding"], ({ encoding }, before) => {
    if (encoding?.tokenizer !== before.encoding?.tokenizer) forgetChildren(flow);
    if (encoding?.offset !== before.encoding?.offset) viewport.scrollTop = 0;
    pages.hidden = !encoding || encoding.total <= encoding.page;
    const differs = encoding?.words.some((word) => word.differs) ? DIFFERS : "";
    const otherNote = encoding?.picked?.greedy ? "" : differs || encoding?.note;
    find(panel, "#encode-note").classList.toggle("aside", !encoding?.unknown);
    setText(find(panel, "#encode-note"), (encoding?.unknown ? encoding.note : otherNote) ?? "");
    if (!encoding) {
      flow.replaceChildren();
      return;
    }
    const { styles, picked, characters, offset, total } = encoding;
    flow.style.setProperty("--chip-size", `${characters < 16 ? 1.6 : characters < 80 ? 1.2 : 1.05}rem`);
    flow.dir = getComputedStyle(find(panel, "textarea")).direction;
    const last = Math.min(total, offset + encoding.page);
    setText(find(pages, "small"), `tokens ${grouped(offset + 1)} to ${grouped(last)} of ${grouped(total)}`);
    const [earlier, later] = findAll(pages, "button");
    earlier.ariaDisabled = String(!offset);
    later.ariaDisabled = String(last === total);

    const followed = new Set(picked?.tokens.at);
    /** @type {(button: HTMLElement, word: TextWord) => void} */
    const update = (button, word) => {
      const tokens = find(button, ".toks");
      const isPicked = word.index === picked?.index;
      button.ariaPressed = String(isPicked);
      button.classList.toggle("differs", Boolean(word.differs));
      setAttribute(tokens, "dir", readsRightToLeft(word.tokens.ids, styles) ? "rtl" : "ltr");
      if (word.special) {
        forgetChildren(tokens);
        tokens.replaceChildren(withId(chip(word.special), word.ids[0]));
        return;
      }
      syncChildren(
        tokens,
        placedTokens(word.tokens),
        ({ key }) => key,
        ({ id }, at) => withId(chip(styles[id], id), word.ids[at]),
        (element, token, at) => {
          element.dataset.at = String(word.tokens.at[at]);
          element.classList.toggle("aside", isPicked && !followed.has(word.tokens.at[at]));
          markToken(element, token, { styles, active: isPicked ? picked.pair : null, made: null });
        },
      );
    };
    syncChildren(flow, encoding.words, ({ index }) => index, create, update);
    if (picked?.index !== before.encoding?.picked?.index) queueMicrotask(showPicked);
  });
  watchSize(viewport, showPicked);

  function showPicked() {
    const token = flow.querySelector("[aria-pressed=true] .tok:not(.aside)");
    // The margin leaves room for the id below the token.
    if (token) bringIntoView(viewport, token, 0.7);
  }
}
