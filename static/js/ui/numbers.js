const COMPACT = new Intl.NumberFormat("en", { notation: "compact", maximumSignificantDigits: 3 });

/**
 * A number with commas, such as 50,257.
 * @param {number | string} value A string keeps digits that a number would round.
 */
export function grouped(value) {
  return String(value).replace(/\B(?=(\d{3})+$)/g, ",");
}

/** A number in three digits at most, such as 50.3K. @param {number} value */
export function compact(value) {
  return value < 1000 ? String(value) : COMPACT.format(value);
}

/**
 * A number with its noun, such as "2 merges".
 * @param {number} value
 * @param {string} noun
 */
export function counted(value, noun) {
  return `${grouped(value)} ${noun}${value === 1 ? "" : "s"}`;
}

/**
 * Round numbers from 0 up to `end`, at most `most` steps apart.
 * @param {number} end
 * @param {number} most
 */
export function ticks(end, most) {
  const power = 10 ** Math.floor(Math.log10(Math.max(1, end / most)));
  const step = power * ([1, 2, 5].find((factor) => end / (power * factor) <= most) ?? 10);
  return Array.from({ length: Math.floor(end / step) + 1 }, (_, index) => index * step);
}
