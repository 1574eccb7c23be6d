/** @import { Pair, TokenSpan, TokenStyles } from "../core/protocol.js" */
import { chip, setNeighbours } from "./chips.js";
import { setAttribute, syncChildren } from "./dom.js";

/**
 * What a frame says of the merge under way.
 * @typedef {{styles: TokenStyles, active: Pair | null, made: number | null}} Emphasis
 * @typedef {{key: string, id: number, before?: number, after?: number, owner?: string}} Placed
 */

/**
 * A span's tokens, each with a key and its neighbours.
 * @param {TokenSpan} span
 * @param {Pair} [beside]
 * @returns {Placed[]}
 */
export function placedTokens({ at, ids, owners }, beside) {
  return ids.map((id, index) => ({
    key: `${at[index]}:${id}`,
    id,
    before: ids[index - 1] ?? beside?.[0],
    after: ids[index + 1] ?? beside?.[1],
    owner: owners?.[at[index]],
  }));
}

/**
 * Marks a chip as part of the active pair, as the new token, or as part of a character.
 * @param {HTMLElement} element
 * @param {Placed} token
 * @param {Emphasis} emphasis
 */
export function markToken(element, { id, before, after, owner }, { active, made, styles }) {
  setNeighbours(element, before, after);
  setAttribute(element, "data-owner", owner);
  setAttribute(
    element,
    "title",
    owner && (styles[id][0] === "unknown" ? `${owner} is not in the vocabulary` : `Part of ${owner}`),
  );
  element.classList.toggle("first", id === active?.[0] && after === active[1]);
  element.classList.toggle("second", id === active?.[1] && before === active[0]);
  element.classList.toggle("made", id === made);
}

/**
 * Makes `parent` hold a marked chip for each token.
 * @param {HTMLElement} parent
 * @param {Placed[]} tokens
 * @param {Emphasis} emphasis
 */
export function syncTokens(parent, tokens, emphasis) {
  syncChildren(
    parent,
    tokens,
    ({ key }) => key,
    ({ id }) => chip(emphasis.styles[id], id),
    (element, token) => markToken(element, token, emphasis),
  );
}

/**
 * The pair and the token that a frame highlights.
 * @param {import("../core/protocol.js").Frame} frame
 * @returns {Emphasis}
 */
export function emphasisOf({ styles, phase, pair, token }) {
  return { styles, active: phase === "best" ? pair : null, made: token };
}
