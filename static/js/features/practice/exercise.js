/** @import { App } from "../../core/app.js" */
/** @import { TaskFrame } from "../../core/protocol.js" */
import { codeOf } from "../../transport/client.js";
import { chips, ruleNode } from "../../ui/chips.js";
import { button, find, findAll, make, setAttribute, setText } from "../../ui/dom.js";
import { narrator } from "../../ui/narrator.js";
import { counted } from "../../ui/numbers.js";
import { countTable } from "./counts.js";
import { finding } from "./findings.js";
import { gappedWords } from "./gaps.js";
import { guardPresses } from "./presses.js";
import { freshProblem, readProblem } from "./problems.js";
import { progressIn, watchProgress } from "./progress.js";
import { summaryNodes } from "./summary.js";

/** A task that comes sooner than this takes the last one's place with nothing shown between. */
const QUICK_MS = 200;

/**
 * One exercise, task by task. The engine marks each attempt, and sends no answer until it is asked for.
 * @param {App} app
 * @param {HTMLElement} root
 * @returns {(name: string) => void} Opens an exercise where it was left. The name is a fresh problem's, or a link.
 */
export function mountExercise({ store, source, fail, constants: { mistakeTitles } }, root) {
  const [stage, summary, bar] = ["stage", "summary", "feedback"].map((part) => find(root, `#task-${part}`));
  const [hintButton, stopButton, goButton] = findAll(bar, "button");
  const said = find(bar, ".said");
  const startOver = find(root, "#start-over");
  const say = narrator(find(root, "#task-prompt"));
  const buttonsChanged = guardPresses(root);
  const words = gappedWords(
    find(root, ".gapped"),
    (pair) => attempt([pair]),
    () => {
      turn += 1;
      said.replaceChildren();
      if (task) progress.keepDraft(task, { closed: words.attempt() });
    },
  );
  const counts = countTable(find(root, ".counts"), {
    entered: attempt,
    changed: () => task && progress.keepDraft(task, { counts: counts.draft() }),
    unreadable(row, why) {
      if (!task) return;
      turn += 1;
      const paragraph = finding("wrong", "Not read as a count", [], {});
      paragraph.append("See the box for ", chips(task.table[row][0], task.styles), `. ${why}`);
      said.replaceChildren(paragraph);
    },
  });
  let name = "";
  let progress = progressIn(name, 0);
  let hint = 0;
  let isSolved = false;
  /** Counts the learner's answers, so that a late reply does not speak of an earlier one. */
  let turn = 0;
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
      task: task?.index ?? 0,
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

  /**
   * @param {string | null} kind
   * @param {boolean} isOpen Whether there is an exercise at all.
   */
  function showSteps(kind, isOpen = true) {
    for (const step of findAll(root, "#task-steps li"))
      setAttribute(step, "aria-current", step.dataset.kind === kind && "step");
    stage.hidden = bar.hidden = !kind;
    summary.hidden = Boolean(kind);
    find(root, ".story-top").hidden = !isOpen;
  }

  /**
   * Shows the task that is to be done next.
   * @param {boolean} takesFocus
   */
  function load(takesFocus) {
    /** @type {(sentence: string, ...ways: (Node | string)[]) => void} */
    const showNoTask = (sentence, ...ways) => {
      clearTimeout(loading);
      showSteps(null, !ways.length);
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
      const isFresh = readProblem(store.state.page.problem);
      const links = [name, answer.plain_link].filter(Boolean);
      progress = progressIn(isFresh ? name : answer.exercise, answer.merges, links, showStartOver);
      const next = progress.next();
      // Only the engine knows which exercise a link leads to, so the first task asked for may be another.
      if (next < answer.tasks && next !== answer.index) return ask({ task: next }, loaded, refused);
      clearTimeout(loading);
      showStartOver(progress.read());
      if (next < answer.tasks) show(answer, takesFocus);
      else finish(takesFocus);
    };
    // What was asked about the last task is of no more use, so this does not wait for it.
    [task, isSolved, loads, inOrder] = [null, false, loads + 1, Promise.resolve()];
    clearTimeout(loading);
    loading = setTimeout(() => showNoTask("Preparing the exercise…"), QUICK_MS);
    ask({ task: progress.next() }, loaded, refused);
  }

  /**
   * @param {TaskFrame} shown
   * @param {boolean} takesFocus
   */
  function show(shown, takesFocus) {
    const { kind, styles } = shown;
    const draft = progress.draft(shown);
    [task, hint, isSolved] = [shown, Math.min(draft.hint ?? 0, shown.hints - 1), false];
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
    restore(draft);
    if (takesFocus) (kind === "count" ? counts : words).focus();
  }

  /**
   * Puts back the work on a task, with its marks and its last hint.
   * @param {import("./progress.js").Draft} draft
   */
  function restore(draft) {
    counts.fill(draft.counts);
    if (draft.closed) words.fill(draft.closed);
    const [given, mine] = [counts.attempt(), turn];
    if (!given.length && !hint) return;
    ask({ attempt: given, hint }, ({ blanks, hint: sentence, styles }) => {
      counts.mark(given, blanks);
      if (sentence.length && mine === turn) said.replaceChildren(finding("", "Hint", sentence, styles));
    });
  }

  /** @param {import("./progress.js").Progress} kept */
  function showStartOver({ undo }) {
    setText(startOver, undo ? "Undo Start over" : "Start over");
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
    turn += 1;
    const mine = turn;
    ask({ attempt: given, hint: isShownAnswer ? task.hints : 0 }, (marked) => {
      if (isSolved) return;
      const { is_right, feedback, blanks, styles, kind } = marked;
      const isCount = kind === "count";
      const tone = (isCount ? blanks.at(-1)?.[1] : is_right) ?? null;
      if (isCount) counts.mark(given, blanks);
      if (tone === false) {
        const named = feedback.flatMap(({ mistake }) => mistake ?? []);
        progress.wasWrong(marked, JSON.stringify(isCount ? given.at(-1) : given), named);
      }
      // An answer that was changed meanwhile is neither praised nor accepted.
      if (mine !== turn || (isCount && !(is_right ? given : given.slice(-1)).every(counts.holds))) return;
      const findings = feedback.map(({ mistake, sentence }) =>
        tone === null
          ? finding("", "", sentence, styles)
          : finding(
              tone ? "right" : "wrong",
              tone ? "Right" : mistakeTitles[mistake ?? ""] || "Not yet",
              sentence,
              styles,
            ),
      );
      said.replaceChildren(...(isShownAnswer ? [finding("", "The answer", marked.hint, styles)] : findings));
      if (!is_right) return;
      isSolved = true;
      progress.solved(marked);
      words.lock();
      counts.lock();
      showButtons();
      buttonsChanged();
      goButton.focus();
    });
  }

  /** @param {boolean} takesFocus */
  function finish(takesFocus) {
    showSteps(null);
    setText(find(root, "#task-round"), "");
    say(["You have finished this exercise."], {});
    summary.replaceChildren(
      ...summaryNodes(progress.read(), readProblem(store.state.page.problem)?.level ?? 0, openFresh, mistakeTitles),
    );
    if (takesFocus) find(summary, "button").focus();
  }

  /** @type {(level: number, aim?: string) => void} */
  function openFresh(level, aim) {
    store.setPage({ problem: freshProblem(level, false, aim) });
  }

  hintButton.addEventListener("click", () => {
    if (!task) return;
    hint = Math.min(hint + 1, task.hints);
    turn += 1;
    progress.tookHint(task, hint);
    buttonsChanged();
    ask({ hint }, ({ hint: sentence, solution, styles, kind }) => {
      if (isSolved) return;
      said.replaceChildren(finding("", "Hint", sentence, styles));
      showButtons();
      if (!solution) return;
      if (kind === "count") counts.fill(solution.map(([row, count]) => [row, String(count), true]));
      else if (kind !== "pick") words.fill(solution);
      attempt(solution, true);
    });
  });
  stopButton.addEventListener("click", () => attempt([]));
  goButton.addEventListener("click", async () => {
    const checked = task;
    if (isSolved) {
      buttonsChanged();
      load(true);
    } else if (checked?.kind === "count") {
      // The marks that are on their way decide which box the feedback is about.
      await inOrder;
      if (task === checked && !isSolved) counts.check();
    } else attempt(words.attempt());
  });
  startOver.addEventListener("click", () => {
    progress.toggleStartOver();
    buttonsChanged();
    load(true);
  });

  watchProgress(() => {
    if (!progress.wasChangedElsewhere()) return;
    // The engine is asked only while the exercise is on screen.
    if (root.offsetParent) load(false);
    else name = "";
  });

  return (exercise) => {
    if (exercise === name) return;
    name = exercise;
    load(summary.contains(document.activeElement));
  };
}
