import { find } from "./dom.js";

// Browsers cap an element's height, so past this a pixel of scrolling passes more than a pixel of rows.
const TALLEST = 4_000_000;
const MARGIN_ROWS = 2;

/** A list of equal rows of which only a window exists. Its owner fetches the window that `onScroll` asks for. */
export class VirtualList {
  #viewport;
  #extent;
  #total = 0;
  #offset = 0;
  #rowHeight = 30;
  #height = 0;
  #scrollTop = 0;

  /**
   * @param {HTMLElement} viewport
   * @param {(offset: number, isAtEnd: boolean) => void} onScroll
   */
  constructor(viewport, onScroll) {
    this.#viewport = viewport;
    this.#extent = find(viewport, ".extent");
    this.rows = find(this.#extent, ":scope > *");
    viewport.addEventListener("scroll", () => {
      if (Math.abs(viewport.scrollTop - this.#scrollTop) < 1) return;
      this.#scrollTop = viewport.scrollTop;
      this.#place();
      // Measured afresh, since a viewport that grows scrolls by itself before `resize` is told.
      const isAtEnd = this.#scrollTop >= viewport.scrollHeight - viewport.clientHeight - 2;
      onScroll(Math.max(0, Math.floor(this.#firstRow) - MARGIN_ROWS), isAtEnd);
    });
  }

  /** The rows to ask for. */
  get capacity() {
    return Math.ceil(this.#height / this.#rowHeight) + 2 * MARGIN_ROWS;
  }

  /**
   * @param {number} height
   * @param {number} rowHeight
   */
  resize(height, rowHeight) {
    this.#height = height;
    this.#rowHeight = rowHeight;
    this.rows.style.setProperty("--row-height", `${rowHeight}px`);
  }

  /**
   * @param {number} total
   * @param {number} offset The index of the first row that exists.
   * @param {"start" | "end"} [scrollTo]
   */
  show(total, offset, scrollTo) {
    this.#total = total;
    this.#offset = offset;
    this.#extent.style.height = total ? `${Math.min(TALLEST, total * this.#rowHeight)}px` : "";
    const scrollTop = scrollTo === "start" ? 0 : Math.min(this.#range, scrollTo ? this.#range : this.#scrollTop);
    const moves = scrollTop !== this.#scrollTop;
    this.#scrollTop = scrollTop;
    this.#place();
    // Scrolling forces a layout, so it waits until every view has drawn.
    if (moves || scrollTo === "end") queueMicrotask(() => this.#viewport.scrollTo(0, this.#scrollTop));
  }

  get #range() {
    return Math.max(0, Math.min(TALLEST, this.#total * this.#rowHeight) - this.#height);
  }

  get #firstRow() {
    return this.#range && (this.#scrollTop / this.#range) * (this.#total - this.#height / this.#rowHeight);
  }

  #place() {
    this.rows.style.top = `${this.#scrollTop + (this.#offset - this.#firstRow) * this.#rowHeight}px`;
  }
}
