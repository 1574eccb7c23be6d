/**
 * The answers to `practice` and `check` queries, as app/bpelab/session/practice_frames.py defines them.
 * @import { TokenStyles, Pair, Rule, Span } from "../../core/types.js"
 *
 * @typedef {{seed: number, level: number, tied: boolean, aim: string | null}} Wanted
 * @typedef {{mistake: string | null, sentence: Span[]}} Said
 */

/**
 * @typedef {object} Task
 * @property {number} index
 * @property {number} tasks
 * @property {"count" | "pick" | "segment" | "encode"} kind
 * @property {number} merge
 * @property {number} merges
 * @property {string[]} statement
 * @property {Span[]} prompt
 * @property {[frequency: string, tokens: number[]][]} words
 * @property {[Pair, number | null][]} table
 * @property {Rule[]} rules
 * @property {Span[]} hint
 * @property {number} hints
 * @property {number[][] | null} solution
 * @property {boolean | null} is_right
 * @property {Said[]} feedback
 * @property {[row: number, isRight: boolean][]} blanks
 * @property {TokenStyles} styles
 */

/**
 * @typedef {object} Verdict
 * @property {number | null} first_wrong
 * @property {Span[]} headline
 * @property {Said[]} feedback
 * @property {[pair: Pair, count: string, share: number, part: string][]} counts
 * @property {string} elsewhere
 * @property {[name: string, title: string] | null} convention
 * @property {TokenStyles} styles
 */

export {};
