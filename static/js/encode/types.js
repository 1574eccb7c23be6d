/**
 * The answer to an `encode` query, as app/bpelab/session/encoding_frames.py defines it.
 * @import { Look, Looks, Pair, Span, Stretch } from "../types.js"
 *
 * @typedef {{index: number, tokens: Stretch, ids: (number | null)[], special?: Look, differs?: boolean}} TextWord
 * @typedef {[start: number, end: number, token: number, rule: number, time: number, children: number[]]} TreeNode
 */

/**
 * @typedef {object} Picked
 * @property {number} index
 * @property {boolean} is_whole
 * @property {Stretch} tokens
 * @property {number[]} times
 * @property {TreeNode[]} tree
 * @property {Span[]} narration
 * @property {Pair | null} pair
 * @property {number[] | null} greedy
 * @property {Span[]} why
 */

/**
 * @typedef {object} Encoding
 * @property {number} merges
 * @property {number} all_merges
 * @property {number} first_vocab
 * @property {number} total
 * @property {number} characters
 * @property {number} unknown
 * @property {string} note
 * @property {string[]} notices
 * @property {number} offset
 * @property {number} page
 * @property {TextWord[]} words
 * @property {Picked | null} picked
 * @property {[merges: number, tokens: number][]} curve
 * @property {[merges: number, tokens: number][]} corpus_curve
 * @property {number} corpus_total
 * @property {Looks} looks
 * @property {unknown} tokenizer Added by the page. Ids mean the same tokens while this stays the same.
 */

export {};
