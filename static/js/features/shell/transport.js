/** @import { App } from "../../core/types.js" */
import { find, findAll, setText } from "../../ui/dom.js";
import { DEFAULT_SPEED } from "../../ui/speed.js";

/**
 * The transport's buttons and the speed.
 * @param {App} app
 */
export function mountTransport({ store, tell, play }) {
  const buttons = /** @type {HTMLButtonElement[]} */ (findAll(document, "#transport .buttons button"));
  const run = find(document, "#transport .run", HTMLButtonElement);
  const speed = find(document, "#speed", HTMLInputElement);
  let told = DEFAULT_SPEED;

  for (const button of buttons) button.addEventListener("click", () => play(button === run ? "toggle" : button.value));
  store.onTape(({ running, atStart, atEnd }) => {
    run.value = running ? "pause" : "run";
    setText(run, running ? "Pause" : "Run");
    // Never disabled: that would drop the focus, and a press that outruns its frame.
    const spent = atStart ? ["reset", "back"] : atEnd ? ["step", "next"] : [];
    for (const button of buttons) button.classList.toggle("spent", spent.includes(button.value));
  });

  function tellSpeed() {
    if (speed.value !== told) tell({ type: "speed", speed: speed.valueAsNumber });
    told = speed.value;
  }
  speed.addEventListener("input", () => {
    tellSpeed();
    store.setPage({ speed: speed.value === DEFAULT_SPEED ? "" : speed.value });
  });
  store.watch(["page"], () => {
    speed.value = store.state.page.speed ?? DEFAULT_SPEED;
    tellSpeed();
  });
}
