/** @import { Sentence, TokenStyles } from "../../core/protocol.js" */
import { sentenceNodes } from "../../ui/chips.js";
import { make } from "../../ui/dom.js";

/**
 * One paragraph of feedback, with a title in bold.
 * @param {"right" | "wrong" | ""} tone
 * @param {string} title
 * @param {Sentence} sentence
 * @param {TokenStyles} styles
 */
export function finding(tone, title, sentence, styles) {
  return make(
    "p",
    `finding ${tone}`,
    title ? make("strong", "", `${title}. `) : "",
    ...sentenceNodes(sentence, styles),
  );
}
