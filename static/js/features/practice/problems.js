/** @import { ProblemRequest } from "../../core/protocol.js" */

/**
 * A problem as the address spells it: `2-481516`, then `-tied` and `-` with a mistake's name, where they apply.
 * @param {string | undefined} spelled
 * @returns {ProblemRequest | null}
 */
export function readProblem(spelled) {
  const found = /^([123])-(\d{1,15})(-tied)?(?:-([a-z-]+))?$/.exec(spelled ?? "");
  if (!found) return null;
  const [, level, seed, tied, aim = null] = found;
  return /** @type {ProblemRequest} */ ({ level: Number(level), seed: Number(seed), tied: Boolean(tied), aim });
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
 * @param {number} [seed] To keep, in place of a new one.
 */
export function freshProblem(level, tied, aim, seed = randomSeed()) {
  return [level, seed, tied && "tied", aim].filter((part) => part || part === 0).join("-");
}
