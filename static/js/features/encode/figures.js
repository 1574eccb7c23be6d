/** @import { App } from "../../core/app.js" */
/** @import { Series } from "../../ui/line-chart.js" */
import { button, find, make, setText } from "../../ui/dom.js";
import { lineChart } from "../../ui/line-chart.js";
import { counted, grouped } from "../../ui/numbers.js";

/**
 * The Encode view's numbers, and its plot of tokens against vocabulary size.
 * @param {App} app
 * @param {import("./index.js").EncodeParts} parts
 * @param {() => string} modelTitle
 */
export function mountEncodeFigures(app, parts, modelTitle) {
  const figure = find(parts.rules, "#encode-curve");
  const plot = lineChart(figure);
  const inUse = find(parts.story, "#in-use");
  const said = inUse.appendChild(make("span"));
  const useAll = inUse.appendChild(
    button("Use all", "link", () => app.seek(app.store.state.encoding?.all_merges ?? 0)),
  );

  app.store.watch(["encoding"], ({ encoding }) => {
    const figures = encoding && {
      tokens: grouped(encoding.total),
      characters: grouped(encoding.characters),
      ratio: encoding.total ? (encoding.characters / encoding.total).toFixed(2) : "-",
      merges: `${grouped(encoding.merges)} / ${grouped(encoding.all_merges)}`,
      vocab: grouped(encoding.first_vocab + encoding.merges),
      unknown: grouped(encoding.unknown),
    };
    for (const name of /** @type {const} */ (["tokens", "characters", "ratio", "merges", "vocab", "unknown"])) {
      setText(find(parts.metrics, `[data-testid=encode-${name}]`), figures?.[name] ?? "-");
    }
    figure.hidden = !encoding?.total;
    useAll.hidden = !encoding || encoding.merges === encoding.all_merges;
    if (!encoding) {
      setText(said, "");
      setText(parts.modelAbout, modelTitle());
      return;
    }
    const { merges, all_merges: all, first_vocab: first } = encoding;
    const which =
      merges === all ? `All ${counted(all, "merge")}` : `The first ${grouped(merges)} of ${counted(all, "merge")}`;
    setText(said, merges ? `${which} in use` : "No merge in use yet");
    const size = `${modelTitle()}: ${counted(all, "merge")}, ${grouped(first + all)} tokens.`;
    setText(parts.modelAbout, [size, ...encoding.notices].join(" "));
    if (!encoding.total) return;

    /** @type {(name: string, curve: [number, number][], now: number) => Series} */
    const share = (name, curve, now) => ({
      label: `${name}: ${grouped(curve[0][1])} → ${counted(now, "token")}`,
      points: curve.map(([step, tokens]) => [first + step, (100 * tokens) / curve[0][1]]),
      now: [first + merges, (100 * now) / curve[0][1]],
      top: 100,
    });
    const corpus = encoding.corpus_curve.length ? [share("Corpus", encoding.corpus_curve, encoding.corpus_total)] : [];
    const series = [share("This text", encoding.curve, encoding.total), ...corpus];
    plot({ series, from: first, to: first + all, across: "vocabulary size", unit: "%" });
  });
}
