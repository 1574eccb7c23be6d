/**
 * The answer to an `encode` query, as app/bpelab/session/encoding_frames.py defines it.
 * @import { TokenStyle, TokenStyles, Pair, Span, TokenSpan } from "../../core/types.js"
 *
 * @typedef {{index: number, tokens: TokenSpan, ids: (number | null)[], special?: TokenStyle, differs?: boolean}} TextWord
 * @typedef {[start: number, end: number, token: number, rule: number, time: number, children: number[]]} TreeNode
 */

/**
 * @typedef {object} Picked
 * @property {number} index
 * @property {boolean} is_whole
 * @property {TokenSpan} tokens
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
 * @property {TokenStyles} styles
 * @property {unknown} tokenizer Added by the page. Ids mean the same tokens while this stays the same.
 */

export {};
