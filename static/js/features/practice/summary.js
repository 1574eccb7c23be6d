/** @import { Progress } from "./progress.js" */
import { button, make } from "../../ui/dom.js";
import { counted } from "../../ui/numbers.js";

/**
 * Names the mistakes made, and offers a problem that tests each.
 * @param {Progress} progress
 * @param {number} level 0 for an exercise on the current corpus.
 * @param {(level: number, aim?: string) => void} open
 * @param {Record<string, string>} titles Each mistake's title, by its name.
 */
export function summaryNodes({ mistakes, slips, hints }, level, open, titles) {
  const times = new Map(mistakes.map((mistake) => [mistake, mistakes.filter((other) => other === mistake).length]));
  const rows = [...times].map(([mistake, count], index) => {
    const name = make("span", "", make("b", "", titles[mistake] ?? ""), count > 1 ? `, ${count} times` : "");
    const test = button("Try a problem that tests this", index ? "" : "primary", () =>
      open(mistake === "longest-match" ? 3 : Math.max(2, level), mistake),
    );
    test.ariaDescription = titles[mistake] ?? "";
    return make("li", "", name, test);
  });
  const help = hints === 1 ? "1 hint" : `${hints} hints or shown answers`;
  const besides = [slips && counted(slips, "other slip"), hints && help].filter(Boolean).join(" and ");
  const isClean = !rows.length && !besides;
  const next = isClean ? Math.min(3, level + 1) : level || 1;
  const opening = rows.length ? "These mistakes came up:" : "None of the classic mistakes came up.";
  return [
    make("h2", "", isClean ? "Every step right, first time" : "Summary"),
    make("p", "", opening),
    make("ul", "", ...rows),
    besides ? make("p", "soft", `On the way: ${besides}.`) : "",
    button(`A fresh problem at level ${next}`, rows.length ? "" : "primary", () => open(next)),
  ];
}
