/** @import { Action, App } from "../../core/app.js" */
import { DEFAULT_SPEED } from "../../core/app.js";
import { find, findAll, setText } from "../../ui/dom.js";

/**
 * The transport's buttons and the speed.
 * @param {App} app
 * @param {HTMLElement} root
 */
export function mountTransport({ store, sendCommand, play }, root) {
  const buttons = /** @type {HTMLButtonElement[]} */ (findAll(root, ".buttons button"));
  const run = find(root, ".run", HTMLButtonElement);
  const speed = find(root, "#speed", HTMLInputElement);
  let sentSpeed = DEFAULT_SPEED;

  for (const button of buttons)
    button.addEventListener("click", () => play(button === run ? "toggle" : /** @type {Action} */ (button.value)));
  store.onTransport(({ running, atStart, atEnd }) => {
    run.value = running ? "pause" : "run";
    setText(run, running ? "Pause" : "Run");
    // Dimmed and not disabled: a disabled button loses the focus, and ignores a press made before the next frame.
    const spent = atStart ? ["reset", "back"] : atEnd ? ["step", "next"] : [];
    for (const button of buttons)
      button.classList.toggle("spent", spent.includes(/** @type {Action} */ (button.value)));
  });

  function sendSpeed() {
    if (speed.value !== sentSpeed) sendCommand({ type: "speed", speed: speed.valueAsNumber });
    sentSpeed = speed.value;
  }
  speed.addEventListener("input", () => {
    sendSpeed();
    store.setPage({ speed: speed.value === DEFAULT_SPEED ? "" : speed.value });
  });
  store.watch(["page"], () => {
    speed.value = store.state.page.speed ?? DEFAULT_SPEED;
    sendSpeed();
  });
}
