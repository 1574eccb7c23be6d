/** @import { App } from "../../core/app.js" */
import { find, findAll, make, setAttribute } from "../../ui/dom.js";
import { narrator } from "../../ui/narrator.js";
import { otherReading, readingOf, sendCorpus } from "../corpus/input.js";

const TOO_FAST_TO_HEAR_SECONDS = 0.35;

/**
 * The card above the Train view: the phases, the narration, and a line about the corpus.
 * @param {App} app
 * @param {HTMLElement} root
 */
export function mountStory(app, root) {
  const { store } = app;
  const phases = findAll(root, "#phases li");
  const paragraph = find(root, "#narration");
  const about = find(root, "#about");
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

  store.watch(["summary", "corpusInput"], ({ summary, corpusInput }) => {
    if (!summary) return;
    const own = app.source.can.has("engine") ? readingOf(summary) : summary.description;
    const line = make("span", "", summary.preset ? summary.teaches || summary.source : own);
    line.title = summary.preset ? `${summary.teaches}\n${summary.source}` : summary.notices.join("\n");
    about.replaceChildren(line);
    if (corpusInput && !corpusInput.typed && summary.reread) {
      about.append(otherReading(summary, (format) => sendCorpus(app, { ...corpusInput, format }).catch(app.fail)));
    }
  });
}
