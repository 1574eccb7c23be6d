/**
 * Creates an element.
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag
 * @param {string} [className]
 * @param {...(Node | string)} children Strings stay text.
 */
export function make(tag, className = "", ...children) {
  const element = document.createElement(tag);
  if (className) element.className = className;
  element.append(...children);
  return element;
}

/**
 * Creates a button.
 * @param {string} label
 * @param {string} className
 * @param {() => void} onClick
 */
export function button(label, className, onClick) {
  const element = make("button", className, label);
  element.type = "button";
  element.addEventListener("click", onClick);
  return element;
}

/**
 * Creates an SVG element.
 * @param {string} tag
 * @param {Record<string, string | number>} attributes
 * @param {...(Node | string)} children
 */
export function svg(tag, attributes = {}, ...children) {
  const element = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, String(value));
  element.append(...children);
  return element;
}

/**
 * Finds an element, and throws if the template has none.
 * @template {Element} [Kind=HTMLElement]
 * @param {ParentNode} root
 * @param {string} selector
 * @param {new () => Kind} [kind]
 * @returns {Kind}
 */
export function find(root, selector, kind) {
  const element = root.querySelector(selector);
  if (!(element instanceof (kind ?? Element))) throw new Error(`The page has no ${selector}`);
  return /** @type {Kind} */ (element);
}

/**
 * All the matching elements, as an array.
 * @param {ParentNode} root
 * @param {string} selector
 */
export function findAll(root, selector) {
  return /** @type {HTMLElement[]} */ ([...root.querySelectorAll(selector)]);
}

/**
 * Sets an element's text, if it differs.
 * @param {Element} element
 * @param {string} text
 */
export function setText(element, text) {
  if (element.textContent !== text) element.textContent = text;
}

/**
 * Sets an attribute if it differs, or removes it for false, null or undefined.
 * @param {Element} element
 * @param {string} name
 * @param {string | number | false | null | undefined} value
 */
export function setAttribute(element, name, value) {
  if (value === false || value === null || value === undefined) element.removeAttribute(name);
  else if (element.getAttribute(name) !== String(value)) element.setAttribute(name, String(value));
}

/** @type {WeakMap<Element, Map<string | number, HTMLElement>>} */
const keyedChildren = new WeakMap();

/**
 * Makes `parent` hold one element for each item, in order. An element lives as long as its key, and with it its focus
 * and animation.
 * @template Item
 * @param {Element} parent
 * @param {Item[]} items
 * @param {(item: Item, index: number) => string | number} keyOf
 * @param {(item: Item, index: number) => HTMLElement} create
 * @param {(element: HTMLElement, item: Item, index: number) => void} [update]
 */
export function syncChildren(parent, items, keyOf, create, update) {
  const before = keyedChildren.get(parent);
  const focused = document.activeElement;
  const elements = new Map(
    items.map((item, index) => {
      const key = keyOf(item, index);
      const element = before?.get(key) ?? create(item, index);
      update?.(element, item, index);
      return [key, element];
    }),
  );
  const wanted = new Set(elements.values());
  for (const child of [...parent.children]) if (!wanted.has(/** @type {HTMLElement} */ (child))) child.remove();
  let next = parent.firstElementChild;
  for (const element of wanted) {
    if (element === next) next = next.nextElementSibling;
    else parent.insertBefore(element, next);
  }
  keyedChildren.set(parent, elements);
  if (focused !== document.activeElement && focused instanceof HTMLElement) focused.focus({ preventScroll: true });
}

/** Makes the next `syncChildren` start afresh, for when the old keys mean other things. @param {Element} parent */
export function forgetChildren(parent) {
  keyedChildren.delete(parent);
}

/**
 * Calls back with the content size of a visible element, and with the pixels in a rem, whenever the size changes.
 * @param {Element} element
 * @param {(size: Size) => void} listener
 * @typedef {{width: number, height: number, rem: number}} Size
 */
export function watchSize(element, listener) {
  let latest = { width: 0, height: 0 };
  new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width) return;
    latest = contentRect;
    // Changing a size from inside the observer would be reported as an error.
    requestAnimationFrame(() => {
      const rem = Number.parseFloat(getComputedStyle(document.documentElement).fontSize);
      listener({ width: latest.width, height: latest.height, rem });
    });
  }).observe(element);
}

/**
 * Delays an action until the calls pause. `flush` runs a waiting call now.
 * @param {number} milliseconds
 * @param {() => void} action
 */
export function debounce(milliseconds, action) {
  let timer = 0;
  function flush() {
    if (!timer) return;
    clearTimeout(timer);
    timer = 0;
    action();
  }
  function call() {
    clearTimeout(timer);
    timer = setTimeout(flush, milliseconds);
  }
  return { call, flush, isWaiting: () => timer !== 0 };
}

/** Has the browser download a file. @param {File} file */
export function download(file) {
  const link = make("a");
  link.href = URL.createObjectURL(file);
  link.download = file.name;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 60000);
}
