/** @import { App } from "../../core/types.js" */
import { find, findAll, make, setAttribute } from "../../ui/dom.js";
import { narrator } from "../../ui/narrator.js";
import { giveCorpus, otherReading, readingOf } from "../corpus/given.js";

const TOO_FAST_TO_HEAR_SECONDS = 0.35;

/**
 * The phases, the sentence, and a line about the corpus.
 * @param {App} app
 */
export function mountStory(app) {
  const { store } = app;
  const phases = findAll(document, "#phases li");
  const paragraph = find(document, "#narration");
  const about = find(document, "#about");
  const say = narrator(paragraph);

  store.onFrame((frame) => {
    const current = frame.phase === "done" ? phases.length : phases.findIndex((li) => li.dataset.phase === frame.phase);
    for (const [index, item] of phases.entries()) {
      item.classList.toggle("past", index < current);
      setAttribute(item, "aria-current", index === current && "step");
    }
    setAttribute(paragraph, "aria-busy", frame.running && frame.seconds < TOO_FAST_TO_HEAR_SECONDS && "true");
    say(frame.narration, frame.styles);
  });

  store.watch(["summary", "given"], ({ summary, given }) => {
    if (!summary) return;
    const own = app.source.can.has("server") ? readingOf(summary) : summary.description;
    const line = make("span", "", summary.preset ? summary.teaches || summary.source : own);
    line.title = summary.preset ? `${summary.teaches}\n${summary.source}` : summary.notices.join("\n");
    about.replaceChildren(line);
    if (given && !given.typed && summary.reread) {
      about.append(otherReading(summary, (format) => giveCorpus(app, { ...given, format }).catch(app.fail)));
    }
  });
}
