/** @import { Wanted } from "./types.js" */

/**
 * A problem as the address spells it: `2-481516`, then `-tied` and `-` with a mistake's name, where they apply.
 * @param {string | undefined} spelled
 * @returns {Wanted | null}
 */
export function readProblem(spelled) {
  const found = /^([123])-(\d{1,15})(-tied)?(?:-([a-z-]+))?$/.exec(spelled ?? "");
  return found && { level: Number(found[1]), seed: Number(found[2]), tied: Boolean(found[3]), aim: found[4] ?? null };
}

/** A seed of up to six digits. */
export function randomSeed() {
  return Math.floor(Math.random() * 1e6);
}

/**
 * A problem with a new seed, as the address spells it.
 * @param {number} level
 * @param {boolean} tied
 * @param {string} [aim]
 */
export function freshProblem(level, tied, aim) {
  return [level, randomSeed(), tied && "tied", aim].filter((part) => part || part === 0).join("-");
}
