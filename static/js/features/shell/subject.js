/** What is on screen, as Copy link, Save and Export need to know it. */

import { readProblem } from "../practice/problems.js";

/**
 * Names what the page shows.
 * @param {Record<string, string>} page
 */
export function subjectOf({ view, mode, model, problem }) {
  if (view === "encode") return model ? "model" : "encoding";
  if (view !== "practice") return "run";
  if (mode === "check" || mode === "worksheets") return mode;
  return readProblem(problem) ? "problem" : "exercise";
}

/**
 * Whether what is on screen comes from the session's own corpus.
 * @param {Record<string, string>} page
 */
export function showsCorpus(page) {
  return !["model", "problem", "worksheets"].includes(subjectOf(page));
}

/**
 * A sentence for when the words that were typed are not those of the run.
 * @param {import("../../core/app.js").App} app
 */
export function refusedWords({ store, flags }) {
  const matters = "wordsRefused" in flags && showsCorpus(store.state.page);
  return matters ? "The Words box has an error, so this holds the last good run." : "";
}

/**
 * The fresh problem on screen, if there is one.
 * @param {Record<string, string>} page
 */
export function problemOnScreen(page) {
  return subjectOf(page) === "problem" ? readProblem(page.problem) : null;
}
