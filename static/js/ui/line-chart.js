import { make, svg, watchSize } from "./dom.js";
import { compact } from "./numbers.js";

/**
 * @typedef {object} Series
 * @property {string} label
 * @property {[x: number, y: number][]} points
 * @property {number} top The value at the top of its axis.
 * @property {[x: number, y: number]} [now] The last point, unless given.
 * @typedef {{series: Series[], from: number, to: number, across: string, unit?: string}} Plot
 */

/**
 * One or two lines with a dot on each. The second gets an axis of its own if its top differs.
 * @param {HTMLElement} figure
 * @returns {(plot: Plot) => void}
 */
export function lineChart(figure) {
  const caption = make("figcaption");
  const drawing = svg("svg", { "aria-hidden": "true" });
  figure.append(caption, drawing);
  let size = { width: 0, height: 0, rem: 14 };
  /** @type {Plot | null} */
  let shown = null;

  function draw() {
    if (!shown) return;
    const { series, from, to, across, unit = "" } = shown;
    const classes = ["", "second"];
    const twoAxes = series.some(({ top }) => top !== series[0].top);
    const names = series.map(({ label }, index) => (index && twoAxes ? `${label} (right axis)` : label));
    caption.replaceChildren(...names.map((name, index) => make("span", classes[index], name)));
    if (!size.width) return;
    const { width, height, rem } = size;
    const room = (/** @type {number} */ top) => ((compact(top) + unit).length * 0.52 + 0.5) * rem;
    const [left, right] = [room(series[0].top), width - (twoAxes ? room(series[1].top) : 0.4 * rem)];
    const [top, bottom] = [0.7 * rem, height - 1.15 * rem];
    const x = (/** @type {number} */ value) => left + ((right - left) * (value - from)) / Math.max(1, to - from);
    /** @type {(text: string, x: number, y: number, anchor: string, name?: string) => SVGElement} */
    const label = (text, x, y, anchor, name = "") => svg("text", { x, y, "text-anchor": anchor, class: name }, text);

    drawing.replaceChildren(
      svg("path", { class: "axis", d: `M${left} ${top}V${bottom}H${right}${twoAxes ? `V${top}` : ""}` }),
      label(compact(series[0].top) + unit, left - 0.4 * rem, top + 0.3 * rem, "end"),
      label("0", left - 0.4 * rem, bottom + 0.1 * rem, "end"),
      twoAxes ? label(compact(series[1].top), right + 0.4 * rem, top + 0.3 * rem, "start", "second") : "",
      from ? label(compact(from), left, height - 1, "start") : "",
      label(across, (left + right) / 2, height - 1, "middle"),
      label(compact(to), right, height - 1, "end"),
      ...series.flatMap((line, index) => {
        const y = (/** @type {number} */ value) => bottom - ((bottom - top) * value) / (line.top || 1);
        const [nowX, nowY] = line.now ?? line.points[line.points.length - 1];
        const points = line.points.map(([a, b]) => `${x(a).toFixed(1)},${y(b).toFixed(1)}`).join(" ");
        return [
          svg("polyline", { class: classes[index], points }),
          svg("circle", { class: classes[index], cx: x(nowX), cy: y(nowY), r: 0.23 * rem }),
        ];
      }),
    );
  }

  watchSize(drawing, (measured) => {
    size = measured;
    draw();
  });
  return (plot) => {
    shown = plot;
    draw();
  };
}
