/**
 * Scrolls one box as little as will show an element. `scrollIntoView` would move the page too.
 * @param {Element} box
 * @param {Element} element
 * @param {number} margin In heights of the element.
 */
export function bringIntoView(box, element, margin) {
  const [outer, inner] = [box.getBoundingClientRect(), element.getBoundingClientRect()];
  const room = margin * inner.height;
  /** @type {(start: number, end: number, size: number) => number} */
  const shift = (start, end, size) => Math.min(start - room, Math.max(0, end + room - size));
  box.scrollBy(
    shift(inner.left - outer.left, inner.right - outer.left, box.clientWidth),
    shift(inner.top - outer.top, inner.bottom - outer.top, box.clientHeight),
  );
}
