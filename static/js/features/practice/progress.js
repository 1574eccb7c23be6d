/** How far the learner is in each exercise. It stays in this browser. */

import { setting } from "../../storage/settings.js";

const storage = setting("localStorage", "bpelab.practice.1");
const MOST_KEPT = 100;

/** @typedef {{task: number, mistakes: string[], slips: number, hints: number}} Progress */

/** @returns {Progress} */
export const noProgress = () => ({ task: 0, mistakes: [], slips: 0, hints: 0 });

/** @returns {Map<string, Progress>} */
function readAll() {
  try {
    return new Map(JSON.parse(storage.get() ?? "[]"));
  } catch {
    return new Map();
  }
}

/**
 * The saved progress in an exercise, or none.
 * @param {string} exercise
 * @returns {Progress}
 */
export function progressOf(exercise) {
  const kept = readAll().get(exercise);
  return kept && Number.isSafeInteger(kept.task) && Array.isArray(kept.mistakes) ? kept : noProgress();
}

/**
 * Saves the progress in an exercise, and forgets the oldest ones.
 * @param {string} exercise
 * @param {Progress} progress
 */
export function keepProgress(exercise, progress) {
  const all = readAll();
  all.delete(exercise);
  storage.set(JSON.stringify([...all, [exercise, progress]].slice(-MOST_KEPT)));
}
