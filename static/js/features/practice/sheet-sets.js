/** @import { SheetSet } from "../../core/protocol.js" */
import { setting } from "../../storage/settings.js";
import { button, find, make, setAttribute, syncChildren } from "../../ui/dom.js";
import { counted } from "../../ui/numbers.js";

/** @typedef {SheetSet & {label: string, convention: string, made: number}} KeptSet */

export const SETS_KEY = "bpelab.sheet-sets.1";
const kept = setting("localStorage", SETS_KEY);

/** The sets that were downloaded in this browser, the newest first. @returns {KeptSet[]} */
function keptSets() {
  try {
    return JSON.parse(kept.get() ?? "[]").filter((/** @type {KeptSet} */ set) => set?.problem && set.options);
  } catch {
    return [];
  }
}

/** More variants only lengthen a set, so their number does not tell sets apart. @param {SheetSet} set */
function identity({ problem, options }) {
  return JSON.stringify([problem.seed, problem.level, problem.tied, options]);
}

/** @param {SheetSet} sheets */
export function findSet(sheets) {
  return keptSets().find((set) => identity(set) === identity(sheets));
}

/** @param {KeptSet} set */
export function keepSet(set) {
  const sets = keptSets();
  const known = sets.find((other) => identity(other) === identity(set));
  if (known) known.variants = Math.max(known.variants, set.variants);
  kept.set(JSON.stringify(known ? sets : [set, ...sets]));
}

/**
 * Lists the kept sets.
 * @param {HTMLElement} root
 * @param {SheetSet} current
 * @param {(set: KeptSet) => void} open
 * @param {() => void} onForgotten
 */
export function drawSets(root, current, open, onForgotten) {
  /** @param {KeptSet} set */
  function row(set) {
    const { label, problem, variants, convention, made } = set;
    const day = new Date(made).toLocaleDateString("en-GB", { dateStyle: "medium" });
    const facts = [day, counted(variants, "variant"), `level ${problem.level}`, problem.tied && "a tie", convention];
    const opener = button("", "", () => open(set));
    opener.append(make("b", "", label), " ", make("span", "soft", facts.filter(Boolean).join(" · ")));
    const forget = button("Forget", "link", () => {
      if (!confirm(`Forget set ${label}? To mark it later you will need the settings on its key.`)) return;
      kept.set(JSON.stringify(keptSets().filter((other) => identity(other) !== identity(set))));
      onForgotten();
    });
    forget.ariaLabel = `Forget ${label}`;
    return make("li", "", opener, forget);
  }

  const sets = keptSets();
  root.hidden = !sets.length;
  syncChildren(
    find(root, "ul"),
    sets,
    (set) => identity(set) + set.variants,
    row,
    (item, set) => setAttribute(find(item, "button"), "aria-current", identity(set) === identity(current) && "true"),
  );
}
