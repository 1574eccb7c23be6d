/** @import { TaskFrame } from "../../core/protocol.js" */
/** @import { Draft } from "./progress.js" */
import { chips, chipsWidth, glyphText } from "../../ui/chips.js";
import { find, findAll, make, setAttribute, setText } from "../../ui/dom.js";
import { readCount } from "./sums.js";

/**
 * The table of pair counts, with a box for each count that is asked for.
 * @param {HTMLElement} list
 * @param {object} on
 * @param {(counts: number[][]) => void} on.entered Gets rows and their counts. The feedback is to be about the last.
 * @param {(row: number, why: string) => void} on.unreadable
 * @param {() => void} on.changed
 */
export function countTable(list, on) {
  /** The count in each box that was entered and not edited since, or null if it holds none. */
  const entered = /** @type {Map<number, number | null>} */ (new Map());
  /** @type {HTMLInputElement[]} */
  let boxes = [];
  const rowOf = (/** @type {HTMLInputElement} */ box) => Number(box.name);
  const isEmpty = (/** @type {HTMLInputElement} */ box) => !box.value.trim();
  const attempt = () => [...entered].flatMap(([row, count]) => (count === null ? [] : [[row, count]]));

  /**
   * @param {HTMLInputElement} box
   * @param {boolean | undefined} isRight
   */
  function mark(box, isRight) {
    const item = /** @type {HTMLElement} */ (box.parentElement);
    item.className = isRight === undefined ? "" : isRight ? "right" : "wrong";
    setText(find(item, ".mark"), isRight === undefined ? "" : isRight ? "✓" : "✗");
    setAttribute(box, "aria-invalid", isRight === false && "true");
  }

  /** Reads a box, and puts it last among those entered. @param {HTMLInputElement} box */
  function take(box) {
    const reading = readCount(box.value);
    entered.delete(rowOf(box));
    entered.set(rowOf(box), "count" in reading ? reading.count : null);
    if ("why" in reading) mark(box, false);
    return reading;
  }

  /** @param {HTMLInputElement} box */
  function enter(box) {
    if (box.readOnly || isEmpty(box)) return;
    const reading = take(box);
    on.changed();
    if ("why" in reading) on.unreadable(rowOf(box), reading.why);
    else on.entered(attempt());
  }

  list.addEventListener("input", ({ target }) => {
    const box = /** @type {HTMLInputElement} */ (target);
    entered.delete(rowOf(box));
    mark(box, undefined);
    on.changed();
  });
  list.addEventListener("focusout", ({ target }) => {
    const box = boxes.find((other) => other === target);
    // A box stays the active element when the learner only turns to another window.
    if (box && box !== document.activeElement && !entered.has(rowOf(box))) enter(box);
  });
  list.addEventListener("focusin", ({ target }) =>
    /** @type {HTMLElement} */ (target).scrollIntoView({ block: "nearest" }),
  );
  list.addEventListener("keydown", ({ key, target, repeat }) => {
    if (key !== "Enter" || repeat || !(target instanceof HTMLInputElement)) return;
    enter(target);
    const others = boxes.filter((box) => box !== target && !box.parentElement?.matches(".right"));
    (others.find((box) => rowOf(box) > rowOf(target)) ?? others[0])?.focus();
  });

  return {
    /** @param {TaskFrame} task */
    show({ table, words, styles }) {
      entered.clear();
      boxes = [];
      const widest = Math.max(0, ...table.map(([pair]) => chipsWidth(pair, styles)));
      // A count is seldom more than one digit longer than the largest frequency.
      const digits = 1 + Math.max(0, ...words.map(([frequency]) => frequency.length));
      list.style.setProperty("--box-width", `max(3.6rem, ${0.62 * digits}em)`);
      list.style.setProperty("--cell-width", `min(100%, ${widest}em + var(--box-width) + 2rem)`);
      const rows = table.map(([pair, count], row) => {
        const box = Object.assign(make("input"), {
          type: "text",
          inputMode: "numeric",
          name: String(row),
          autocomplete: "off",
        });
        box.ariaLabel = `Count of ${pair.map((id) => glyphText(styles[id][1])).join(" ")}`;
        const value = count === null ? box : make("span", "given", String(count));
        return make("li", "", chips(pair, styles), value, make("span", "mark"));
      });
      list.replaceChildren(...rows);
      boxes = /** @type {HTMLInputElement[]} */ (findAll(list, "input"));
    },
    focus: () => boxes[0]?.focus(),
    lock() {
      for (const box of boxes) box.readOnly = true;
    },
    attempt,
    /** Enters every box. The feedback is about a wrong count if there is one, or else about the empty boxes. */
    check() {
      for (const box of boxes) if (!isEmpty(box) && !entered.has(rowOf(box))) take(box);
      const subject = boxes.findLast((box) => entered.get(rowOf(box)) === null) ?? boxes.find((box) => box.ariaInvalid);
      if (subject) enter(subject);
      else on.entered(boxes.some(isEmpty) ? [] : attempt());
    },
    /** Whether a box still holds the count that was sent. @param {number[]} sent */
    holds: ([row, count]) => entered.get(row) === count,
    /**
     * @param {number[][]} sent
     * @param {TaskFrame["blanks"]} blanks
     */
    mark(sent, blanks) {
      const marks = new Map(blanks);
      for (const box of boxes) {
        const isAsSent = sent.some(([row, count]) => row === rowOf(box) && count === entered.get(row));
        if (isAsSent) mark(box, marks.get(rowOf(box)));
      }
    },
    /** @returns {Draft["counts"]} */
    draft: () => boxes.map((box) => [rowOf(box), box.value, entered.has(rowOf(box))]),
    /** @param {Draft["counts"]} counts */
    fill(counts = []) {
      for (const [row, text, isEntered] of counts) {
        const box = boxes.find((other) => rowOf(other) === row);
        if (!box) continue;
        box.value = text;
        if (isEntered) take(box);
      }
    },
  };
}
