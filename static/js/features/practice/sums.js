/** Reads what a learner types into a count's box. */

const NUMBER = /^(\d+|[1-9]\d{0,2}(,\d{3})+)$/;
const LARGEST = 1e12;

/** The value of a sum of products, or NaN. @param {string} sum */
function total(sum) {
  const number = (/** @type {string} */ text) => (NUMBER.test(text) ? Number(text.replaceAll(",", "")) : Number.NaN);
  const product = (/** @type {string} */ term) => term.split(/[×x*·]/i).reduce((all, f) => all * number(f.trim()), 1);
  return sum.split("+").reduce((all, term) => all + product(term), 0);
}

/**
 * A count written as `7`, `1,200`, `5+2`, `2×3+1` or `5+2=7`, or else why the text is none.
 * @param {string} typed
 * @returns {{count: number} | {why: string}}
 */
export function readCount(typed) {
  const sides = typed
    .normalize("NFKC")
    .split("=")
    .filter((side) => side.trim())
    .map(total);
  if (!sides.length || sides.some(Number.isNaN))
    return { why: "Type a whole number such as 7, or a sum such as 5+2 or 2×3+1." };
  if (sides.some((side) => side > LARGEST)) return { why: "No count here is that large." };
  if (sides.some((side) => side !== sides[0])) return { why: "The two sides of “=” are not equal." };
  return { count: sides[0] };
}
