/** @import { App, PassageWindow } from "../types.js" */
/** @import { Placed } from "../lib/token-rows.js" */
import { chip, glyphText } from "../lib/chips.js";
import { find, findAll, forgetChildren, make, syncChildren } from "../lib/dom.js";
import { roving } from "../lib/roving.js";
import { emphasisOf, markToken, placedTokens } from "../lib/token-rows.js";

/**
 * The reading view: running text in order, as tokens.
 * @param {App} app
 */
export function mountPassage({ store, look }) {
  const viewport = find(document, "#tokenization .passage");
  const pager = find(document, "#tokenization .pager");
  const slider = find(pager, "input", HTMLInputElement);
  const flow = viewport.appendChild(make("div", "toks"));
  /** @type {PassageWindow | null} */
  let shown = null;
  roving(viewport, ".tok");

  for (const button of /** @type {HTMLButtonElement[]} */ (findAll(pager, "button"))) {
    button.addEventListener("click", () => {
      if (!shown || (button.value === "1" && shown.end >= shown.length)) return;
      look({ passage: button.value === "1" ? shown.end : Math.max(0, shown.start - shown.page) });
    });
  }
  slider.addEventListener("input", () => look({ passage: slider.valueAsNumber }));

  store.onSummary((summary) => {
    forgetChildren(flow);
    if (summary.link.split("&")[1] !== flow.dataset.corpus) look({ passage: 0 });
    flow.dataset.corpus = summary.link.split("&")[1];
  });
  store.onFrame((frame) => {
    const passage = frame.words.type === "passage" ? frame.words : null;
    viewport.hidden = !passage;
    pager.hidden = !passage || (passage.start === 0 && passage.end >= passage.length);
    if (passage && passage.start !== shown?.start) viewport.scrollTop = 0;
    shown = passage;
    if (!passage) return;
    slider.max = String(passage.length);
    if (!slider.matches(":active")) slider.value = String(passage.start);
    flow.dir = passage.rtl ? "rtl" : "ltr";

    /** @type {{key: string, create: () => HTMLElement, token?: Placed}[]} */
    const items = passage.pieces.flatMap((piece, index) => {
      const key = `${passage.start}:${index}`;
      const lineEnd = () => make("span", "line-end");
      if ("text" in piece) {
        const gap = piece.text.includes("\n") ? lineEnd : () => make("span", "space");
        return [{ key, create: piece.special ? () => chip(["special", [["text", piece.text]], 0, false]) : gap }];
      }
      return placedTokens(piece).flatMap((token) => {
        const item = { key: `${key}:${token.key}`, create: () => chip(frame.looks[token.id], token.id), token };
        const endsLine = glyphText(frame.looks[token.id][1]).endsWith("↵");
        return endsLine ? [item, { key: `${item.key}:end`, create: lineEnd }] : [item];
      });
    });
    const emphasis = emphasisOf(frame);
    syncChildren(
      flow,
      items,
      ({ key }) => key,
      ({ create }) => create(),
      (element, { token }) => token && markToken(element, token, emphasis),
    );
  });
}
