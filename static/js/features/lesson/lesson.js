/** @import { App } from "../../core/app.js" */

import { linkFields } from "../../core/url.js";
import { setting } from "../../storage/settings.js";
import { find, findAll, setText } from "../../ui/dom.js";

const offered = setting("localStorage", "bpelab.lesson-offered.1");

/**
 * The guided lesson. Each stop is a link, so going to one is only a change of address.
 * @param {App} app
 * @param {HTMLElement} lesson
 * @param {HTMLElement} offer The invitation that a first visit shows.
 */
export function mountLesson({ store, keys, setFlag }, lesson, offer) {
  const stops = findAll(lesson, ".stop");
  const [previous, next, leave] = findAll(lesson, ".turns button");
  const current = () => stops.findIndex((stop) => stop.dataset.name === store.state.page.lesson);

  /** @param {HTMLElement} stop */
  function addressOf({ dataset }) {
    const { present, embed, speed } = store.state.page;
    const kept = Object.entries({ lesson: dataset.name, present, embed, speed }).filter(([, value]) => value);
    return `#${dataset.link}&${new URLSearchParams(/** @type {string[][]} */ (kept))}`;
  }

  for (const stop of stops) {
    const said = find(stop, "[role=status]");
    for (const choice of findAll(stop, "button")) {
      choice.addEventListener("click", () => {
        const isRight = "right" in choice.dataset;
        choice.className = said.className = isRight ? "right" : "wrong";
        setText(said, `${isRight ? "✓" : "✗"} ${choice.dataset.reply}`);
      });
    }
  }
  previous.addEventListener("click", () => location.assign(addressOf(stops[Math.max(0, current() - 1)])));
  next.addEventListener("click", () => {
    const stop = stops[current() + 1];
    if (stop) location.assign(addressOf(stop));
    else store.setPage({ lesson: "", view: "practice", present: "" });
  });
  keys.set("n", () => lesson.hidden || next.click());
  leave.addEventListener("click", () => store.setPage({ lesson: "" }));
  find(offer, "button").addEventListener("click", () => {
    offer.hidden = true;
  });

  offer.hidden = Boolean(offered.get() || store.state.page.from);
  offered.set("1");
  // A notice appears in the offer's place.
  store.watch(["toast"], ({ toast }) => {
    offer.style.visibility = toast ? "hidden" : "";
  });
  store.watch(["page"], () => {
    const index = current();
    lesson.hidden = index < 0;
    setFlag("lesson", index >= 0);
    for (const stop of stops) stop.hidden = stop !== stops[index];
    if (index < 0) return;
    offer.hidden = true;
    previous.hidden = index === 0;
    setText(next, index === stops.length - 1 ? "Now practise" : "Continue");
  });

  /** A bare #lesson=name stands for that stop's whole link. */
  function expand() {
    if (current() >= 0 && !linkFields(location.hash).has("v")) location.replace(addressOf(stops[current()]));
  }
  addEventListener("hashchange", expand);
  expand();
}
