const SETTLE_MS = 400;

/**
 * Keeps a click that was meant for one button from acting on the button that has taken its place.
 * @param {HTMLElement} root
 * @returns {() => void} To be called whenever the buttons change their meaning.
 */
export function guardPresses(root) {
  let changes = 0;
  /** The changes made before the mouse went down, or before it first did in a double click. */
  let changesAtPress = 0;
  let timer = 0;

  root.addEventListener("mousedown", (event) => {
    if (event.detail <= 1) changesAtPress = changes;
    // A stray press must not take the focus from the new task either.
    const isStray = changesAtPress !== changes || root.classList.contains("settling");
    if (isStray && !(event.target instanceof HTMLInputElement)) event.preventDefault();
  });
  root.addEventListener("click", (event) => event.detail && changesAtPress !== changes && event.stopPropagation(), {
    capture: true,
  });
  root.addEventListener("keydown", (event) => event.repeat && event.key === "Enter" && event.preventDefault());

  return () => {
    changes += 1;
    // This stops a click that was already on its way, and a double tap, which not every browser counts.
    root.classList.add("settling");
    clearTimeout(timer);
    timer = setTimeout(() => root.classList.remove("settling"), SETTLE_MS);
  };
}
