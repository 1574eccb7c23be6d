/** @import { App } from "../../core/app.js" */
import { find, findAll } from "../../ui/dom.js";
import { mountCheck } from "./check.js";
import { mountExercise } from "./exercise.js";
import { freshProblem, readProblem } from "./problems.js";
import { mountWorksheets } from "./worksheets.js";

/**
 * The Practice view: which activity and which problem is open.
 * @param {App} app
 * @param {HTMLElement} root
 */
export function mountPractice(app, root) {
  const { store } = app;
  const modes = /** @type {HTMLButtonElement[]} */ (findAll(root, ".toolbar .segmented button"));
  const level = find(root, "#problem", HTMLSelectElement);
  const tied = find(root, "#problem-tied", HTMLInputElement);
  const openExercise = mountExercise(app, find(root, ".exercise"));
  app.dropTargets.set("practice check", mountCheck(app, find(root, "[data-mode=check]")));
  mountWorksheets(app, find(root, "#worksheets"));

  const fresh = (/** @type {number} */ wanted) =>
    store.setPage({ problem: wanted ? freshProblem(wanted, tied.checked) : "" });
  for (const mode of modes) mode.addEventListener("click", () => store.setPage({ mode: mode.value }));
  level.addEventListener("change", () => fresh(Number(level.value)));
  tied.addEventListener("change", () => fresh(Number(level.value)));
  find(root, "#new-problem").addEventListener("click", () => fresh(Number(level.value) || 1));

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
    level.value = problem ? String(problem.level) : "";
    tied.checked = Boolean(problem?.tied || problem?.aim === "other-tie-rule");
    /** @type {HTMLElement} */ (tied.parentElement).hidden = !problem;
    if (store.state.frame?.running) app.sendCommand({ type: "play", action: "pause" });
    if (!mode) openExercise(problem ? `${page.problem} ${JSON.stringify(summary.options)}` : summary.link);
  });
}
