/** @import { App } from "../../core/app.js" */
import { find, findAll } from "../../ui/dom.js";
import { mountCheck } from "./check.js";
import { mountExercise } from "./exercise.js";
import { mountProblemMenu } from "./problem-menu.js";
import { readProblem } from "./problems.js";
import { mountWorksheets } from "./worksheets.js";

/**
 * The Practice view: which activity and which problem is open.
 * @param {App} app
 * @param {HTMLElement} root
 */
export function mountPractice(app, root) {
  const { store } = app;
  const modes = /** @type {HTMLButtonElement[]} */ (findAll(root, ".toolbar .segmented button"));
  const showProblem = mountProblemMenu(store, root);
  const openExercise = mountExercise(app, find(root, ".exercise"));
  app.dropTargets.set("practice check", mountCheck(app, find(root, "[data-mode=check]")));
  mountWorksheets(app, find(root, "#worksheets"));

  for (const mode of modes) mode.addEventListener("click", () => store.setPage({ mode: mode.value }));

  root.classList.add("ready");

  store.watch(["page", "summary"], ({ page, summary }) => {
    if (page.view !== "practice" || !summary) return;
    const mode = modes.some(({ value }) => value === page.mode) ? page.mode : "";
    const problem = readProblem(page.problem);
    if (page.problem && (!problem || (problem.aim && !Object.hasOwn(app.constants.mistakeTitles, problem.aim)))) {
      app.fail(new Error("This link’s problem is damaged, so the current corpus is shown."));
      store.setPage({ problem: "" });
      return;
    }
    for (const button of modes) button.ariaPressed = String(button.value === mode);
    for (const part of findAll(root, "[data-mode]")) part.hidden = part.dataset.mode !== mode;
    app.setFlag("fresh", mode === "worksheets" || (!mode && Boolean(problem)));
    const options = JSON.stringify(summary.options);
    showProblem(page.problem, options);
    if (store.state.frame?.running) app.sendCommand({ type: "play", action: "pause" });
    if (!mode) openExercise(problem ? `${page.problem} ${options}` : summary.link);
  });
}
