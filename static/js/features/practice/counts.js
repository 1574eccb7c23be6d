/** @import { TaskFrame } from "../../core/protocol.js" */
import { chips, chipsWidth, glyphText } from "../../ui/chips.js";
import { find, findAll, make, setAttribute, setText } from "../../ui/dom.js";

/**
 * The table of pair counts, with a box for each count that is asked for.
 * @param {HTMLElement} list
 * @param {() => void} entered
 */
export function countTable(list, entered) {
  /** The counts by row, in the order in which they were entered. @type {Map<number, number>} */
  const given = new Map();
  const boxes = () => /** @type {HTMLInputElement[]} */ (findAll(list, "input"));

  /** @param {HTMLInputElement} box */
  function take(box) {
    const row = Number(box.name);
    const count = /^\s*\d{1,11}\s*$/.test(box.value) ? Number(box.value) : undefined;
    const isNew = given.get(row) !== count;
    given.delete(row);
    if (count !== undefined) given.set(row, count);
    else mark(box, box.value.trim() ? false : undefined);
    return isNew && count !== undefined;
  }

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

  list.addEventListener("change", ({ target }) => take(/** @type {HTMLInputElement} */ (target)) && entered());
  list.addEventListener("focusin", ({ target }) =>
    /** @type {HTMLElement} */ (target).scrollIntoView({ block: "nearest" }),
  );
  list.addEventListener("keydown", ({ key, target }) => {
    if (key !== "Enter" || !(target instanceof HTMLInputElement)) return;
    if (take(target)) entered();
    const others = boxes().filter((box) => box !== target && !box.parentElement?.matches(".right"));
    (others.find((box) => Number(box.name) > Number(target.name)) ?? others[0])?.focus();
  });

  return {
    /** @param {TaskFrame} task */
    show({ table, styles }) {
      given.clear();
      const widest = Math.max(0, ...table.map(([pair]) => chipsWidth(pair, styles)));
      list.style.setProperty("--cell-width", `min(100%, ${widest}em + 5.6rem)`);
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
    },
    focus: () => boxes()[0]?.focus(),
    lock() {
      for (const box of boxes()) box.readOnly = true;
    },
    attempt: () => [...given],
    /** Puts a wrong count last, so that the feedback is about that one. */
    attemptForCheck() {
      const wrong = boxes().find((box) => box.ariaInvalid);
      if (wrong) take(wrong);
      return boxes().some((box) => !box.value.trim()) && !wrong ? [] : [...given];
    },
    /** @param {TaskFrame["blanks"]} blanks */
    mark(blanks) {
      const marks = new Map(blanks);
      for (const box of boxes()) if (marks.has(Number(box.name))) mark(box, marks.get(Number(box.name)));
    },
    /** @param {number[][]} counts */
    fill(counts) {
      for (const [row, count] of counts) {
        const box = find(list, `input[name="${row}"]`, HTMLInputElement);
        box.value = String(count);
        take(box);
      }
    },
  };
}
