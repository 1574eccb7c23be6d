/** @import { App } from "../../core/app.js" */
import { findAll } from "../../ui/dom.js";
import { fly, motionTime } from "../../ui/motion.js";

const MOST_FLYING = 6;

/** @param {HTMLElement} element */
function isInView(element) {
  const [box, viewport] = [element, element.closest(".viewport") ?? element].map((e) => e.getBoundingClientRect());
  return box.width > 0 && box.top >= viewport.top - 1 && box.bottom <= viewport.bottom + 1;
}

/**
 * The animations between panels: each word's share to the winning bar, and the new token to the vocabulary.
 * @param {App} app
 * @param {HTMLElement} root
 */
export function mountFlights({ store }, root) {
  store.onFrame((frame, _summary, previous) => {
    if (frame.position === previous?.position) return;
    for (const copy of findAll(root, ".flying")) copy.remove();
    const duration = motionTime(frame, previous);
    // Wait until the lists have scrolled.
    if (duration) queueMicrotask(() => send(frame.phase, duration));
  });

  /**
   * @param {string} phase
   * @param {number} duration
   */
  function send(phase, duration) {
    const visible = (/** @type {string} */ selector) => findAll(root, selector).filter(isInView);
    if (phase === "best") {
      const [bar] = visible("#pairs :is(.best, .chosen) .bar");
      const shares = bar ? visible("#tokenization .adds:not(:empty)").slice(0, MOST_FLYING) : [];
      for (const share of shares) fly(root, share, bar, duration, false);
    } else if (phase === "add") {
      const [[from], [to]] = [visible("#tokenization .made"), visible(":is(#vocabulary, #learned) .made")];
      if (from && to) fly(root, from, to, duration, true);
    }
  }
}
