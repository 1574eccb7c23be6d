/**
 * The messages of the socket, as app/bpelab/session defines them, and the page's own shared types.
 *
 * @typedef {[kind: string, text: string][]} Glyph
 * @typedef {[kind: string, glyph: Glyph, cells: number, rtl: boolean]} TokenStyle
 * @typedef {Record<number, TokenStyle>} TokenStyles
 * @typedef {[left: number, right: number]} Pair
 * @typedef {string | {type: "number", text: string} | {type: "tokens", ids: number[]} | {type: "word", glyph: Glyph}} Span
 * @typedef {"idle" | "count" | "best" | "merge" | "add" | "done"} Phase
 *
 * @typedef {{at: number[], ids: number[], owners?: Record<number, string>}} TokenSpan
 * @typedef {{key: number, tokens: TokenSpan, count?: string, adds?: string, rtl?: boolean, beside?: Pair}} WordRow
 * @typedef {{type: "rows", listing: string, words: number, total: number, offset: number, rows: WordRow[]}} WordsWindow
 * @typedef {TokenSpan | {text: string, special: boolean}} Piece
 * @typedef {{type: "passage", start: number, end: number, length: number, page: number, rtl: boolean, pieces: Piece[]}} PassageWindow
 * @typedef {{pair: Pair, count: string, share: number, role?: string, new?: boolean, lost?: string}} PairRow
 * @typedef {{pair: Pair, count: string, votes: number, share: number, note: string}} Tally
 * @typedef {{name: string, candidates: Pair[], tallies: Tally[] | null}} Question
 * @typedef {[merge: number, pair: Pair, token: number, count: string]} Rule
 */

/**
 * @typedef {object} Frame
 * @property {number} position
 * @property {string} place
 * @property {Phase} phase
 * @property {number} merge
 * @property {number} step
 * @property {number} words_step
 * @property {number} step_to
 * @property {number} back_to
 * @property {number} share
 * @property {Record<"phase" | "step" | "vocab" | "tokens" | "compression", string>} metrics
 * @property {Span[]} narration
 * @property {Pair | null} pair
 * @property {number | null} token
 * @property {{pair: Pair, terms: string[][], total: string} | null} example
 * @property {WordsWindow | PassageWindow} words
 * @property {PairRow[]} pairs
 * @property {number} pair_total
 * @property {Rule[]} rules
 * @property {[step: number, tokens: number][]} curve
 * @property {number[]} labels
 * @property {TokenStyles} styles
 * @property {Question | null} question
 * @property {number} ack
 * @property {number} seconds
 * @property {boolean} running
 * @property {number} goal
 * @property {boolean} busy
 */

/**
 * @typedef {object} Options
 * @property {string} split
 * @property {string} unit
 * @property {string} marker
 * @property {string} marker_text
 * @property {string} ties
 * @property {number} min_count
 * @property {boolean} lowercase
 * @property {string[]} special
 */

/**
 * @typedef {object} Summary
 * @property {string} link
 * @property {string | null} preset
 * @property {string} teaches
 * @property {string} source
 * @property {string} name
 * @property {"counts" | "list" | "text"} read_as
 * @property {string[]} notices
 * @property {boolean} reread
 * @property {string | null} text
 * @property {Options} options
 * @property {string | null} convention
 * @property {string} description
 * @property {string} label
 * @property {string} sample
 * @property {boolean} has_parts
 * @property {number} max_merges
 * @property {number} merges
 * @property {number[]} choices
 * @property {number} words
 * @property {number} count_digits
 * @property {[symbols: number, cells: number][] | null} fitted
 * @property {string} initial_tokens
 * @property {number} first_vocab
 * @property {number} base
 * @property {number[]} symbols
 * @property {TokenStyle[]} specials
 * @property {TokenStyles} styles
 */

/**
 * @typedef {{type: string, [field: string]: unknown}} Message
 *
 * Where frames come from. Both calls resolve with null when a later one of their kind has replaced them, and reject
 * with the server's message.
 * @typedef {object} Source
 * @property {(command: Message, payload?: Blob) => Promise<true | null>} send Resolves once a frame shows the result.
 * @property {(query: Message, payload?: Blob) => Promise<any>} ask
 * @property {Set<string>} can The page hides each element whose `data-needs` is not in here.
 */

/**
 * What the transport and the timeline show.
 * @typedef {object} Tape
 * @property {boolean} running
 * @property {boolean} atStart
 * @property {boolean} atEnd
 * @property {number} merges
 * @property {number} step
 * @property {number} now The merge under way.
 * @property {Glyph[]} labels
 * @property {number[]} choices
 * @property {number[]} marks
 */

/**
 * What a view is given.
 * @typedef {object} App
 * @property {import("./store.js").Store} store
 * @property {Source} source
 * @property {(command: Message, payload?: Blob) => Promise<void>} tell Sends a command, and shows its error if it fails.
 * @property {(error: Error) => void} fail
 * @property {(action: string) => void} play A transport action, or "toggle" for Run and Pause.
 * @property {(step: number) => Promise<void>} seek
 * @property {{play: (action: string) => void, seek: (step: number) => void} | null} driver Takes over those two.
 * @property {Map<string, (file: File) => void>} dropTargets What takes a dropped file, by view and its mode.
 * @property {Map<string, () => void>} keys What views do on a key of their own, outside text fields.
 * @property {(() => void)[]} beforePlaying Each sends what its field has typed but not yet applied.
 * @property {(changes: Record<string, unknown>) => void} setView Changes which parts of the long lists frames hold.
 */

export {};
