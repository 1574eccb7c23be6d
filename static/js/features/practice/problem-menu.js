/** @import { ProblemRequest } from "../../core/protocol.js" */
/** @import { Store } from "../../core/store.js" */
import { find } from "../../ui/dom.js";
import { counted } from "../../ui/numbers.js";
import { freshProblem, readProblem } from "./problems.js";
import { unfinished } from "./progress.js";

const isTied = (/** @type {ProblemRequest | null} */ problem) =>
  Boolean(problem?.tied || problem?.aim === "other-tie-rule");

/**
 * The Problem menu, With a tie and New problem. Whatever they leave, they can return to.
 * @param {Store} store
 * @param {HTMLElement} root
 * @returns {(spelled: string, options: string) => void} Shows which problem is open, and under which options.
 */
export function mountProblemMenu(store, root) {
  const menu = find(root, "#problem", HTMLSelectElement);
  const tied = find(root, "#problem-tied", HTMLInputElement);
  const begun = find(menu, "optgroup");
  /** The problem last shown for each level, with and without a tie. @type {Map<string, string>} */
  const lastShown = new Map();
  /** @type {ProblemRequest | null} */
  let latest = null;

  function choose() {
    const level = Number(menu.value);
    const ofLevel = () =>
      lastShown.get(`${level} ${tied.checked}`) ?? freshProblem(level, tied.checked, "", latest?.seed);
    store.setPage({ problem: level ? ofLevel() : menu.value });
  }

  menu.addEventListener("change", choose);
  tied.addEventListener("change", choose);
  find(root, "#new-problem").addEventListener("click", () =>
    store.setPage({ problem: freshProblem(Number(menu.value) || 1, Boolean(menu.value) && tied.checked) }),
  );

  return (spelled, options) => {
    const problem = readProblem(spelled);
    if (problem) lastShown.set(`${problem.level} ${isTied(problem)}`, spelled);
    latest = problem ?? latest;
    const others = unfinished().flatMap(({ name, rounds }) => {
      const [other] = name.split(" ");
      const found = readProblem(other);
      if (!found || other === spelled || name !== `${other} ${options}`) return [];
      const title = `Level ${found.level}${isTied(found) ? ", tie" : ""}, no. ${found.seed}`;
      return [new Option(`${title}: ${rounds ? `${counted(rounds, "round")} done` : "begun"}`, other)];
    });
    begun.replaceChildren(...others);
    begun.hidden = !others.length;
    menu.value = problem ? String(problem.level) : "";
    tied.checked = isTied(latest);
    /** @type {HTMLElement} */ (tied.parentElement).hidden = !problem;
  };
}
