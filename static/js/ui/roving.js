import { findAll } from "./dom.js";

/**
 * Makes a group of items one tab stop, with ↑ and ↓ moving inside it. ← and → stay with the transport.
 * @param {HTMLElement} group
 * @param {string} selector
 */
export function roving(group, selector) {
  const items = () => findAll(group, selector);
  /** @param {HTMLElement | undefined} item */
  function focus(item) {
    if (!item) return;
    item.tabIndex = -1;
    item.focus();
  }

  group.tabIndex = 0;
  group.addEventListener("focus", () => {
    const top = group.getBoundingClientRect().top;
    if (group.matches(":focus-visible")) focus(items().find((item) => item.getBoundingClientRect().top >= top - 1));
  });
  group.addEventListener("keydown", (event) => {
    // Without this, Shift+Tab would focus the group, which would move the focus back inside.
    if (event.key === "Tab") {
      group.tabIndex = -1;
      setTimeout(() => group.setAttribute("tabindex", "0"));
    }
    if (event.key !== "ArrowDown" && event.key !== "ArrowUp") return;
    event.preventDefault();
    const all = items();
    focus(all[all.indexOf(/** @type {HTMLElement} */ (event.target)) + (event.key === "ArrowDown" ? 1 : -1)]);
  });
}
