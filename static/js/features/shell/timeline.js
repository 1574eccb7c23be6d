/** @import { App } from "../../core/app.js" */
/** @import { TransportState } from "../../core/store.js" */
import { glyphNodes } from "../../ui/chips.js";
import { find, make, watchSize } from "../../ui/dom.js";
import { compact, grouped, ticks } from "../../ui/numbers.js";

const MOST_SEGMENTS = 24;

/**
 * A slider over the merges: a named segment for each while they are few, else a scale.
 * @param {App} app
 * @param {HTMLElement} timeline
 */
export function mountTimeline({ store, seek }, timeline) {
  const track = find(timeline, ".track");
  const slider = find(timeline, "input", HTMLInputElement);
  let widthInRem = 40;
  let unanswered = 0;
  /** @type {TransportState | null} */
  let shown = null;

  /**
   * @param {string} className
   * @param {number} fraction
   * @param {string} [text]
   */
  function mark(className, fraction, text = "") {
    const element = make(text ? "span" : "div", className, text);
    element.style.setProperty("--at", `${100 * fraction}%`);
    return element;
  }

  /** @param {TransportState} transport */
  function draw(transport) {
    shown = transport;
    const { merges, choices, step } = transport;
    const isSegmented = merges <= MOST_SEGMENTS && widthInRem / (merges + 1) > 1.15;
    const at = (/** @type {number} */ merge) => (isSegmented ? (merge + 0.5) / (merges + 1) : merge / merges);
    const hasNames = widthInRem / (merges + 1) > 2.2;
    const segment = (/** @type {number} */ merge) => {
      const label = hasNames ? transport.labels[merge - 1] : undefined;
      const state = merge === 0 ? "start" : merge <= step ? "done" : merge === transport.now ? "now" : "";
      const name = label ? make("bdi", "", ...glyphNodes(label)) : String(merge);
      return make("div", `segment ${state}`, name);
    };
    const scale = () => [
      mark("rail", at(step)),
      ...ticks(merges, Math.max(2, widthInRem / 5)).map((merge) => mark("tick", at(merge), compact(merge))),
      mark("handle", at(step)),
    ];
    track.replaceChildren(
      ...(isSegmented ? Array.from({ length: merges + 1 }, (_, merge) => segment(merge)) : scale()),
      ...transport.marks.map((merge) => mark("fits", at(merge))),
      ...choices.map((merge) => mark("choice", at(merge))),
    );
    timeline.style.setProperty("--segments", String(isSegmented ? merges + 1 : 1e6));
    slider.max = String(merges);
    if (!unanswered) slider.value = String(step);
    const chosen = choices.includes(step) ? ", a choice" : "";
    slider.ariaValueText = `${grouped(step)} of ${grouped(merges)} merges${chosen}`;
  }

  slider.addEventListener("input", async () => {
    unanswered += 1;
    await seek(slider.valueAsNumber);
    unanswered -= 1;
  });
  store.onTransport(draw);
  watchSize(timeline, ({ width, rem }) => {
    widthInRem = width / rem;
    if (shown) draw(shown);
  });
}
