/** @import { App } from "../../core/app.js" */
import { glyphNodes, readsRightToLeft } from "../../ui/chips.js";
import { find, make } from "../../ui/dom.js";

/**
 * Long numbers are grouped by spacing alone, so that their text stays plain digits.
 * @param {string} text
 */
function spaced(text) {
  return text.split(/(\d{5,})/).flatMap((part, index) => {
    const [head, ...thousands] = index % 2 ? part.split(/(?=(?:\d{3})+$)/) : [part];
    return [head, ...thousands.map((digits) => make("span", "thousands", digits))];
  });
}

/**
 * The row of figures under the Train view.
 * @param {App} app
 * @param {HTMLElement} root
 */
export function mountMetrics({ store }, root) {
  const cell = (/** @type {string} */ name) => find(root, `[data-testid=metric-${name}]`);
  store.onFrame(({ metrics, pair, styles }) => {
    for (const [name, text] of Object.entries(metrics)) {
      if (cell(name).textContent !== text) cell(name).replaceChildren(...spaced(text));
    }
    const [left, right] = (pair ?? []).map((id) => make("bdi", "", ...glyphNodes(styles[id][1])));
    // An Arabic or Hebrew pair is drawn with its first token on the right, as everywhere else.
    const direction = readsRightToLeft(pair ?? [], styles) ? "rtl" : "ltr";
    cell("best").replaceChildren(pair ? Object.assign(make("bdi", "", left, " + ", right), { dir: direction }) : "-");
  });
}
