/** @import { App } from "../../core/app.js" */
/** @import { TaskFrame } from "../../core/protocol.js" */
import { codeOf } from "../../transport/client.js";
import { ruleNode } from "../../ui/chips.js";
import { button, find, findAll, make, setAttribute, setText } from "../../ui/dom.js";
import { narrator } from "../../ui/narrator.js";
import { counted } from "../../ui/numbers.js";
import { countTable } from "./counts.js";
import { finding } from "./findings.js";
import { gappedWords } from "./gaps.js";
import { freshProblem, readProblem } from "./problems.js";
import { keepProgress, noProgress, progressOf } from "./progress.js";
import { summaryNodes } from "./summary.js";

/** A task that comes sooner than this takes the last one's place with nothing shown between. */
const QUICK_MS = 200;

/**
 * One exercise, task by task. The engine marks each attempt, and sends no answer until it is asked for.
 * @param {App} app
 * @param {HTMLElement} root
 * @returns {(exercise: string) => void} Opens the exercise of that name, where it was left.
 */
export function mountExercise({ store, source, fail, constants: { mistakeTitles } }, root) {
  const [stage, summary, bar] = ["stage", "summary", "feedback"].map((part) => find(root, `#task-${part}`));
  const [hintButton, stopButton, goButton] = findAll(bar, "button");
  const said = find(bar, ".said");
  const say = narrator(find(root, "#task-prompt"));
  const words = gappedWords(
    find(root, ".gapped"),
    (pair) => attempt([pair]),
    () => said.replaceChildren(),
  );
  const counts = countTable(find(root, ".counts"), () => attempt(counts.attempt()));
  let name = "";
  let progress = noProgress();
  let hint = 0;
  let isSolved = false;
  /** The wrong answers given in this task, so that each counts once. @type {Set<string>} */
  const seen = new Set();
  /** @type {TaskFrame | null} */
  let task = null;
  let inOrder = Promise.resolve();
  let loads = 0;
  let loading = 0;

  /**
   * Sends a query. They go one at a time, so that none is replaced by the next and every attempt gets its mark.
   * @param {Record<string, unknown>} fields
   * @param {(answer: TaskFrame) => void} use
   */
  function ask(fields, use, onError = fail) {
    const query = {
      type: /** @type {const} */ ("practice"),
      problem: readProblem(store.state.page.problem),
      task: progress.task,
      ...fields,
    };
    const askedIn = loads;
    const isCurrent = () => askedIn === loads;
    inOrder = inOrder.then(async () => {
      try {
        const answer = isCurrent() && (await source.ask(query));
        if (!isCurrent()) return;
        if (answer) use(answer);
        else onError(new Error("Preparing the exercise was cancelled."));
      } catch (error) {
        if (isCurrent()) onError(/** @type {Error} */ (error));
      }
    });
  }

  /** @param {string | null} kind */
  function showSteps(kind) {
    for (const step of findAll(root, "#task-steps li"))
      setAttribute(step, "aria-current", step.dataset.kind === kind && "step");
    stage.hidden = bar.hidden = !kind;
    summary.hidden = Boolean(kind);
  }

  /** @param {boolean} takesFocus */
  function load(takesFocus) {
    /** @type {(sentence: string, ...ways: (Node | string)[]) => void} */
    const showNoTask = (sentence, ...ways) => {
      clearTimeout(loading);
      showSteps(null);
      setText(find(root, "#task-round"), "");
      say([sentence], {});
      summary.replaceChildren(...ways);
    };
    /** @param {Error} error */
    const refused = (error) => {
      const retry = codeOf(error) === "invalid" ? "" : button("Try again", "primary", () => load(true));
      const fresh = button("A fresh problem at level 1", retry ? "" : "primary", () => openFresh(1));
      showNoTask(error.message, make("div", "field", retry, fresh));
    };
    /** @param {TaskFrame} answer */
    const loaded = (answer) => {
      clearTimeout(loading);
      if (progress.task < answer.tasks) show(answer, takesFocus);
      else finish(takesFocus);
    };
    // What was asked about the last task is of no more use, so this does not wait for it.
    [task, isSolved, loads, inOrder] = [null, false, loads + 1, Promise.resolve()];
    clearTimeout(loading);
    loading = setTimeout(() => showNoTask("Preparing the exercise…"), QUICK_MS);
    ask({}, loaded, refused);
  }

  /**
   * @param {TaskFrame} shown
   * @param {boolean} takesFocus
   */
  function show(shown, takesFocus) {
    const { kind, styles } = shown;
    [task, hint, isSolved] = [shown, 0, false];
    seen.clear();
    showSteps(kind);
    setText(find(root, "#task-round"), kind === "encode" ? "Last task." : `Round ${shown.merge} of ${shown.merges}.`);
    say(shown.prompt, styles);
    words.show(shown);
    counts.show(shown);
    find(root, "#task-counts").hidden = kind === "encode";
    const rules = shown.rules.map(([merge, pair, token]) =>
      make("li", "", make("small", "", String(merge)), ruleNode(pair, token, styles)),
    );
    find(root, "#task-rules ol").replaceChildren(...rules);
    setText(find(root, "#task-statement"), `Make ${counted(shown.merges, "merge")}. ${shown.statement.join(" ")}`);
    said.replaceChildren();
    showButtons();
    if (takesFocus) (kind === "count" ? counts : words).focus();
  }

  function showButtons() {
    if (!task) return;
    hintButton.hidden = isSolved;
    setText(hintButton, hint >= task.hints - 1 ? "Show the answer" : hint ? "Another hint" : "Hint");
    stopButton.hidden = isSolved || task.kind !== "pick" || task.merge === 1;
    goButton.hidden = !isSolved && task.kind === "pick";
    setText(goButton, isSolved ? "Continue" : "Check");
  }

  /**
   * @param {number[][]} given
   * @param {boolean} isShownAnswer
   */
  function attempt(given, isShownAnswer = false) {
    if (!task) return;
    ask(
      { attempt: given, hint: isShownAnswer ? hint : 0 },
      ({ is_right, feedback, blanks, styles, hint: answer, kind }) => {
        if (isSolved) return;
        counts.mark(blanks);
        const tone = (kind === "count" ? blanks.at(-1)?.[1] : is_right) ?? null;
        const title = (/** @type {string | null} */ mistake) =>
          tone ? "Right" : mistakeTitles[mistake ?? ""] || "Not yet";
        const findings = feedback.map(({ mistake, sentence }) =>
          tone === null
            ? finding("", "", sentence, styles)
            : finding(tone ? "right" : "wrong", title(mistake), sentence, styles),
        );
        said.replaceChildren(...(isShownAnswer ? [finding("", "The answer", answer, styles)] : findings));
        const wrongAnswer = JSON.stringify(kind === "count" ? given.at(-1) : given);
        if (tone === false && !seen.has(wrongAnswer)) {
          seen.add(wrongAnswer);
          const named = feedback.flatMap(({ mistake }) => mistake ?? []);
          progress.mistakes.push(...named);
          progress.slips += Number(!named.length);
        }
        isSolved = Boolean(is_right);
        keepProgress(name, { ...progress, task: progress.task + Number(isSolved) });
        showButtons();
        if (!isSolved) return;
        goButton.focus();
        words.lock();
        counts.lock();
      },
    );
  }

  /** @param {boolean} takesFocus */
  function finish(takesFocus) {
    showSteps(null);
    setText(find(root, "#task-round"), "");
    say(["You have finished this exercise."], {});
    summary.replaceChildren(
      ...summaryNodes(progress, readProblem(store.state.page.problem)?.level ?? 0, openFresh, mistakeTitles),
    );
    if (takesFocus) find(summary, "button").focus();
  }

  /** @type {(level: number, aim?: string) => void} */
  function openFresh(level, aim) {
    store.setPage({ problem: freshProblem(level, false, aim) });
  }

  hintButton.addEventListener("click", () => {
    if (!task || hint >= task.hints) return;
    hint += 1;
    progress.hints += 1;
    keepProgress(name, progress);
    ask({ hint }, ({ hint: sentence, solution, styles, kind }) => {
      said.replaceChildren(finding("", "Hint", sentence, styles));
      showButtons();
      if (!solution) return;
      if (kind !== "pick") (kind === "count" ? counts : words).fill(solution);
      attempt(solution, true);
    });
  });
  stopButton.addEventListener("click", () => attempt([]));
  goButton.addEventListener("click", () => {
    if (isSolved) {
      progress.task += 1;
      load(true);
    } else if (task) attempt(task.kind === "count" ? counts.attemptForCheck() : words.attempt());
  });
  find(root, "#start-over").addEventListener("click", () => {
    progress = noProgress();
    keepProgress(name, progress);
    load(true);
  });

  return (exercise) => {
    if (exercise === name) return;
    const takesFocus = summary.contains(document.activeElement);
    name = exercise;
    progress = progressOf(name);
    load(takesFocus);
  };
}
