/** @import { Glyph, Sentence, TokenStyle, TokenStyles } from "../core/protocol.js" */
import { make, setAttribute } from "./dom.js";

// In em, as chips.css sets them.
export const CHIP_GAP = 0.2;
export const CHIP_HEIGHT = 1.62;
const CELL = 0.61;
const PADDING = 0.84;
const NARROWEST = 1.45;

/** A token's text as nodes, with markers, blanks and hex bytes styled. @param {Glyph} glyph */
export function glyphNodes(glyph) {
  return glyph.map(([kind, text]) =>
    kind === "text"
      ? text
      : make("span", `part-${kind}${kind === "blank" && /^[A-Z]/.test(text) ? " named" : ""}`, text),
  );
}

/** A token's text as a plain string. @param {Glyph} glyph */
export function glyphText(glyph) {
  return glyph.map(([, text]) => text).join("");
}

/**
 * One token in its box.
 * @param {TokenStyle} style
 * @param {number} [id] With it, the chip lights up together with the others of its token.
 */
export function chip([kind, glyph, , rtl], id) {
  const element = make("span", `tok ${kind}`, ...glyphNodes(glyph));
  if (rtl) element.dir = "rtl";
  if (id !== undefined) element.dataset.token = String(id);
  return element;
}

/**
 * Records a chip's neighbours in its word, so that a selector can find a pair.
 * @param {HTMLElement} element
 * @param {number | undefined} before
 * @param {number | undefined} after
 */
export function setNeighbours(element, before, after) {
  setAttribute(element, "data-before", before);
  setAttribute(element, "data-after", after);
}

/**
 * Whether tokens are laid out right to left: Arabic and Hebrew ones are, unless any shows hex bytes.
 * @param {number[]} ids
 * @param {TokenStyles} styles
 */
export function readsRightToLeft(ids, styles) {
  return ids.some((id) => styles[id][3]) && !ids.some((id) => styles[id][1].some(([kind]) => kind === "hex"));
}

/**
 * A merge rule: its pair, an arrow and the token that it makes.
 * @param {number[]} pair
 * @param {number} token
 * @param {TokenStyles} styles
 */
export function ruleNode(pair, token, styles) {
  return make("span", "rule", chips(pair, styles), make("span", "to", " → "), chip(styles[token], token));
}

/**
 * Tokens side by side. Two of them are a pair.
 * @param {number[]} ids
 * @param {TokenStyles} styles
 */
export function chips(ids, styles) {
  const elements = ids.map((id) => chip(styles[id], id));
  for (const [index, element] of elements.entries()) setNeighbours(element, ids[index - 1], ids[index + 1]);
  // The spaces take no room. They part the tokens for a screen reader and in copied text.
  const group = make("span", "toks", ...elements.flatMap((element, index) => (index ? [" ", element] : [element])));
  if (readsRightToLeft(ids, styles)) group.dir = "rtl";
  if (ids.length === 2) group.dataset.pair = ids.join(" ");
  return group;
}

/**
 * The width in em of some chips side by side.
 * @param {number} count
 * @param {number} cells Their text, in character cells.
 */
export function widthOf(count, cells) {
  return Math.max(NARROWEST * count, CELL * cells + PADDING * count) + CHIP_GAP * (count - 1);
}

/**
 * The width in em of these tokens' chips side by side.
 * @param {number[]} ids
 * @param {TokenStyles} styles
 */
export function chipsWidth(ids, styles) {
  return ids.reduce((width, id) => width + widthOf(1, styles[id][2]) + CHIP_GAP, -CHIP_GAP);
}

/**
 * Shrinks an element's text until `width` fits in `room`. Below `smallest`, long chips are cut short instead.
 * @param {HTMLElement} element
 * @param {number} width
 * @param {number} room
 */
export function shrinkToFit(element, width, room, smallest = 0.7) {
  // In tenths, since every new size is a new font for the browser to load and draw.
  const scale = width > room && room > 0 ? Math.floor((10 * room) / width) / 10 : 1;
  element.style.fontSize = scale < 1 ? `${Math.max(smallest, scale)}em` : "";
  element.classList.toggle("squeezed", scale < smallest);
}

/**
 * A sentence from the server as nodes, with its tokens as chips.
 * @param {Sentence} sentence
 * @param {TokenStyles} styles
 */
export function sentenceNodes(sentence, styles) {
  return sentence.map((span) => {
    // A subtraction stays on one line.
    if (typeof span === "string") return span.replace(" − ", "\u00a0−\u00a0");
    if (span.type === "number") return make("b", "", span.text);
    return span.type === "tokens" ? chips(span.ids, styles) : make("bdi", "word", ...glyphNodes(span.glyph));
  });
}
