/** How far the learner is in each exercise. It stays in this browser, and all tabs share it. */

import { setting } from "../../storage/settings.js";

const KEY = "bpelab.practice.2";
const storage = setting("localStorage", KEY);
const firstVersion = setting("localStorage", "bpelab.practice.1");
const MOST_KEPT = 500;
const MOST_ROUNDS = 20;
const TASKS_A_ROUND = 3;

/**
 * The work on a task that is not solved yet.
 * @typedef {object} Draft
 * @property {[row: number, text: string, isEntered: boolean][]} [counts]
 * @property {number[][]} [closed] The gaps closed in each word.
 * @property {number} [hint] How many hints were taken.
 * @property {string[]} [wrong] The wrong answers given, so that each counts once.
 */

/**
 * The rounds are the same whatever Max merges is, so one record serves every value of it.
 * @typedef {object} Progress
 * @property {number} task How many of the rounds' tasks are done.
 * @property {number[]} encoded The numbers of merges with which the last task is done.
 * @property {Record<string, Draft>} drafts
 * @property {string[]} mistakes
 * @property {number} slips
 * @property {number} hints
 * @property {Progress} [undo] What Start over put aside, until new work is done.
 */

/** @typedef {{index: number, kind: string, merges: number}} Task */

/** @returns {Progress} */
export const noProgress = () => ({ task: 0, encoded: [], drafts: {}, mistakes: [], slips: 0, hints: 0 });

/**
 * @param {{get: () => string | null}} kept
 * @returns {[name: string, progress: Progress][]} Oldest first.
 */
function readAll(kept) {
  try {
    return [...new Map(JSON.parse(kept.get() ?? "[]"))]
      .filter(
        ([name, one]) => typeof name === "string" && Number.isSafeInteger(one?.task) && Array.isArray(one.mistakes),
      )
      .map(([name, one]) => [name, { ...noProgress(), ...one }]);
  } catch {
    return [];
  }
}

/** A link without what leaves the rounds as they are. @param {string} link */
function wordsAndOptions(link) {
  const fields = new URLSearchParams(link);
  for (const key of ["v", "name", "merges", "choose"]) fields.delete(key);
  return String(fields);
}

/**
 * What the first version holds of an exercise. It has a record for each link, and counts the last task with the rest.
 * @param {string[]} links
 * @param {number} merges
 * @returns {Progress}
 */
function migrated(links, merges) {
  const maxMerges = (/** @type {string} */ link) => new URLSearchParams(link).get("merges");
  const wanted = links.map(wordsAndOptions);
  const records = readAll(firstVersion)
    .filter(([link]) => wanted.includes(wordsAndOptions(link)))
    .map(([link, kept]) => {
      const last = maxMerges(link) === maxMerges(links[0]) ? merges : Math.min(Number(maxMerges(link)), MOST_ROUNDS);
      return kept.task > TASKS_A_ROUND * last ? { ...kept, task: TASKS_A_ROUND * last, encoded: [last] } : kept;
    })
    .sort((a, b) => b.task - a.task);
  return { ...(records[0] ?? noProgress()), encoded: records.flatMap(({ encoded }) => encoded) };
}

const draftName = (/** @type {Task} */ task) => (task.kind === "encode" ? `encode ${task.merges}` : String(task.index));

/**
 * The progress in one exercise. Each change is made to what is stored at that moment, so an older tab undoes nothing.
 * @param {string} name
 * @param {number} merges
 * @param {string[]} links The names that the first version may have for it, the present one first.
 * @param {(progress: Progress) => void} onWrite
 */
export function progressIn(name, merges, links = [name], onWrite = () => {}) {
  const read = () => new Map(readAll(storage)).get(name) ?? migrated(links, merges);
  /** The record as this tab shows it. */
  let known = JSON.stringify(read());

  const wasChangedElsewhere = () => known !== JSON.stringify(read());

  /** @param {Progress} progress */
  function write(progress) {
    const isCurrent = !wasChangedElsewhere();
    const others = readAll(storage).filter(([other]) => other !== name);
    storage.set(JSON.stringify([...others, [name, progress]].slice(-MOST_KEPT)));
    if (isCurrent) known = JSON.stringify(read());
    onWrite(progress);
  }

  /** @param {(progress: Progress) => void} change */
  function update(change) {
    const progress = { ...read(), undo: undefined };
    change(progress);
    write(progress);
  }

  /** @type {(progress: Progress, task: Task, changes: Draft) => void} */
  function amend({ drafts }, task, changes) {
    drafts[draftName(task)] = { ...drafts[draftName(task)], ...changes };
  }

  /** @type {(task: Task) => Draft} */
  const draft = (task) => read().drafts[draftName(task)] ?? {};

  return {
    read,
    wasChangedElsewhere,
    draft,
    /** The index of the task to do next. It lies past the last one when all are done. */
    next() {
      const { task, encoded } = read();
      const inRounds = TASKS_A_ROUND * merges;
      return task < inRounds ? task : inRounds + Number(encoded.includes(merges));
    },
    /** @type {(task: Task, changes: Draft) => void} */
    keepDraft: (task, changes) => update((progress) => amend(progress, task, changes)),
    /** @type {(task: Task, hint: number) => void} */
    tookHint(task, hint) {
      if (hint <= (draft(task).hint ?? 0)) return;
      update((progress) => {
        progress.hints += 1;
        amend(progress, task, { hint });
      });
    },
    /** @type {(task: Task, answer: string, mistakes: string[]) => void} */
    wasWrong(task, answer, mistakes) {
      const { wrong = [] } = draft(task);
      if (wrong.includes(answer)) return;
      update((progress) => {
        progress.mistakes.push(...mistakes);
        progress.slips += Number(!mistakes.length);
        amend(progress, task, { wrong: [...wrong, answer] });
      });
    },
    /** @param {Task} task */
    solved(task) {
      update((progress) => {
        if (task.kind === "encode") progress.encoded.push(merges);
        else progress.task = Math.max(progress.task, task.index + 1);
        progress.drafts[draftName(task)] = { wrong: progress.drafts[draftName(task)]?.wrong };
      });
    },
    /** Starts over, or takes that back. */
    toggleStartOver() {
      const progress = read();
      write(progress.undo ?? { ...noProgress(), undo: progress });
    },
  };
}

/** The exercises that were begun and not finished, newest first, each with the number of its rounds that are done. */
export function unfinished() {
  return readAll(storage)
    .filter(([, { encoded }]) => !encoded.length)
    .map(([name, { task }]) => ({ name, rounds: Math.floor(task / TASKS_A_ROUND) }))
    .reverse();
}

/** Calls the listener when another tab has changed any progress. @param {() => void} listener */
export function watchProgress(listener) {
  addEventListener("storage", ({ key }) => key === KEY && listener());
}
