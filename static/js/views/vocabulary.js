/** @import { App, Frame, Rule, Summary } from "../types.js" */
import { chip, chips, chipsWidth, shrinkToFit } from "../lib/chips.js";
import { find, forgetChildren, make, setText, syncChildren, watchSize } from "../lib/dom.js";
import { lineChart } from "../lib/line-chart.js";
import { grouped } from "../lib/numbers.js";
import { roving } from "../lib/roving.js";
import { VirtualList } from "../lib/virtual-list.js";

const ROW_EM = 1.95;
// Past this ratio the vocabulary would lie flat along the axis, so it gets a scale of its own.
const SHARED_SCALE = 10;

/**
 * The base symbols, the rules in order, and vocabulary size against total tokens.
 * @param {App} app
 */
export function mountVocabulary({ store, look }) {
  const panel = find(document, "#vocabulary");
  const base = find(panel, ".base");
  const viewport = find(panel, ".viewport");
  const plot = lineChart(find(panel, "#growth"));
  let size = { width: 0, height: 0, rem: 14 };
  let font = 16;
  let follows = true;
  const list = new VirtualList(viewport, (offset, isAtEnd) => {
    follows = isAtEnd;
    look({ first_rule: follows ? null : offset });
  });
  roving(base, ".tok");
  roving(viewport, ".rule > *:not(.to)");

  /**
   * @param {Frame} frame
   * @param {Summary} summary
   */
  function drawRules({ rules, looks, step, phase }, summary) {
    const numberWidth = 0.56 * grouped(step).length + 0.4;
    list.rows.style.setProperty("--number-width", `${numberWidth}rem`);
    /** @param {Rule} rule */
    const create = ([merge, pair, token, count]) => {
      const rule = make("span", "rule", chips(pair, looks), make("span", "to", " → "), chip(looks[token], token));
      const chosen = summary.choices.includes(merge) ? "◆ " : "";
      const total = make("small", "count", chosen + count);
      total.title = chosen ? "Its count. This pair was a choice." : "Its count when it was merged";
      return make("li", "", make("small", "", grouped(merge)), rule, total);
    };
    /** @type {(item: HTMLElement, rule: Rule) => void} */
    const update = (item, [merge, pair, token, count]) => {
      const room = (size.width - (numberWidth + 0.55 * count.length + 1) * size.rem) / font;
      shrinkToFit(find(item, ".rule"), chipsWidth([...pair, token], looks) + 1.6, room);
      find(item, ".rule > .tok").classList.toggle("made", phase === "add" && merge === step);
    };
    syncChildren(list.rows, rules, ([merge]) => merge, create, update);
    list.show(step, rules.length ? rules[0][0] - 1 : 0, follows ? "end" : undefined);
  }

  /**
   * @param {Frame} frame
   * @param {Summary} summary
   */
  function drawGrowth({ curve, step, metrics }, { first_vocab: first, merges }) {
    const [tokens, vocabulary] = [curve[0][1], first + merges];
    const shared = tokens <= SHARED_SCALE * vocabulary && Math.max(tokens, vocabulary);
    /** @type {[number, number][]} */
    const growth = [
      [0, first],
      [step, first + step],
    ];
    plot({
      series: [
        { label: `${grouped(metrics.tokens)} total tokens`, points: curve, top: shared || tokens },
        { label: `${grouped(metrics.vocab)} in the vocabulary`, points: growth, top: shared || vocabulary },
      ],
      from: 0,
      to: merges,
      across: "merges",
    });
  }

  store.onSummary((summary) => {
    forgetChildren(list.rows);
    const unseen = summary.base - summary.symbols.length;
    const rest = summary.options.unit === "byte" ? `and ${unseen} unused bytes` : `and ${grouped(unseen)} more`;
    base.replaceChildren(
      ...summary.symbols.map((id) => chip(summary.looks[id], id)),
      ...summary.specials.map((special) => chip(special)),
      unseen ? make("small", "", rest) : "",
    );
  });
  store.onFrame((frame, summary, previous) => {
    if (frame.step !== previous?.step) {
      follows = true;
      look({ first_rule: null });
    }
    const specials = summary.specials.length ? ` + ${summary.specials.length} special` : "";
    setText(find(panel, ".status"), `${grouped(summary.base)} base${specials} + ${grouped(frame.step)} merged`);
    drawRules(frame, summary);
    drawGrowth(frame, summary);
  });
  watchSize(viewport, (measured) => {
    size = measured;
    font = Number.parseFloat(getComputedStyle(list.rows).fontSize);
    // Whole rows only, so that none is cut at the top while the list follows its end.
    list.resize(size.height, size.height / Math.max(1, Math.floor(size.height / (ROW_EM * font))));
    look({ rules: Math.min(200, list.capacity) });
    const { frame, summary } = store.state;
    if (frame && summary) drawRules(frame, summary);
  });
}
