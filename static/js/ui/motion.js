/** The animations: tokens that slide together, and copies that fly between panels. */

const REDUCED = matchMedia("(prefers-reduced-motion: reduce)");
const SHORTEST_MS = 70;
const LONGEST_MS = 900;
export const EASING = "cubic-bezier(.3, 0, .2, 1)";

/**
 * How long the change between two frames may be animated: 0 for a jump, at high speed, or with reduced motion.
 * @param {{position: number, seconds: number}} frame
 * @param {{position: number} | null} previous
 */
export function motionTime(frame, previous) {
  const milliseconds = Math.min(LONGEST_MS, frame.seconds * 900);
  return frame.position - 1 === previous?.position && milliseconds >= SHORTEST_MS && !REDUCED.matches
    ? milliseconds
    : 0;
}

/** The running animations. Asking the document for them would make it recompute every style. @type {Set<Animation>} */
const playing = new Set();

/**
 * Starts an animation that `finishMotion` can end.
 * @param {Element} element
 * @param {PropertyIndexedKeyframes} keyframes
 * @param {KeyframeAnimationOptions} timing
 */
export function animate(element, keyframes, timing) {
  const animation = element.animate(keyframes, timing);
  playing.add(animation);
  animation.addEventListener("finish", () => playing.delete(animation));
  return animation;
}

/** Ends the animations inside an element at once. @param {Element} root */
export function finishMotion(root) {
  for (const animation of playing) {
    if (root.contains(/** @type {KeyframeEffect} */ (animation.effect).target)) animation.finish();
  }
}

/**
 * Runs `change`, which replaces pairs of chips with merged ones, and shows the old chips sliding together.
 * @param {HTMLElement} root
 * @param {number} duration
 * @param {() => void} change
 */
export function slideTogether(root, duration, change) {
  const allChips = () => /** @type {HTMLElement[]} */ ([...root.querySelectorAll(".tok:not(.ghost)")]);
  const boxes = (/** @type {HTMLElement[]} */ chips) => new Map(chips.map((c) => [c, c.getBoundingClientRect()]));
  const before = boxes(allChips());
  const parents = new Map([...before.keys()].map((element) => [element, element.parentElement]));
  change();
  const after = boxes(allChips());
  const parentBoxes = boxes(/** @type {HTMLElement[]} */ ([...new Set(parents.values())]));
  const timing = { duration, easing: EASING };
  const slid = 0.7;

  for (const [element, box] of after) {
    const old = before.get(element);
    if (!old) animate(element, { opacity: [0, 0, 1], offset: [0, slid, 1] }, timing);
    else if (old.x !== box.x || old.y !== box.y) {
      animate(
        element,
        { translate: [`${old.x - box.x}px ${old.y - box.y}px`, "0 0", "0 0"], offset: [0, slid, 1] },
        timing,
      );
    }
  }
  for (const parent of parentBoxes.keys()) {
    const gone = [...before].filter(([element]) => parents.get(element) === parent && !after.has(element));
    const made = [...after].filter(([element]) => element.parentElement === parent && !before.has(element));
    // A pair that spans two rows just fades.
    if (gone.length !== 2 * made.length) continue;
    const origin = /** @type {DOMRect} */ (parentBoxes.get(parent));
    for (const [index, [ghost, old]] of gone.entries()) {
      const target = made[index >> 1][1];
      const goesLeft = (index % 2 === 0) === (parent.dir !== "rtl");
      const x = goesLeft ? target.left : target.right - old.width;
      ghost.classList.replace(index % 2 ? "second" : "first", "won");
      ghost.classList.remove("first", "second", "lit");
      ghost.classList.add("ghost");
      ghost.removeAttribute("data-token");
      ghost.ariaHidden = "true";
      Object.assign(ghost.style, { left: `${old.x - origin.x}px`, top: `${old.y - origin.y}px` });
      parent.append(ghost);
      const moved = `${x - old.x}px ${target.y - old.y}px`;
      const keyframes = { translate: ["0 0", moved, moved], opacity: [1, 1, 0], offset: [0, slid, 1] };
      animate(ghost, keyframes, timing).onfinish = () => ghost.remove();
    }
  }
}

/**
 * Sends a copy of `from` across the page to `to`.
 * @param {HTMLElement} layer Holds the copy while it travels.
 * @param {HTMLElement} from
 * @param {HTMLElement} to
 * @param {number} duration
 * @param {boolean} becomesIt Whether the copy arrives as the target, or is absorbed by it.
 */
export function fly(layer, from, to, duration, becomesIt) {
  const [start, end] = [from.getBoundingClientRect(), to.getBoundingClientRect()];
  if (!start.width || !end.width) return;
  const copy = /** @type {HTMLElement} */ (from.cloneNode(true));
  copy.classList.add("flying");
  copy.removeAttribute("data-token");
  copy.ariaHidden = "true";
  Object.assign(copy.style, { left: `${start.x}px`, top: `${start.y}px`, fontSize: getComputedStyle(from).fontSize });
  layer.append(copy);
  const x = becomesIt ? end.x : end.right - start.width;
  const keyframes = {
    translate: ["0 0", `${x - start.x}px ${end.y - start.y}px`],
    scale: [1, end.height / start.height],
    opacity: becomesIt ? [1] : [1, 1, 0],
  };
  copy.animate(keyframes, { duration, easing: EASING }).onfinish = () => copy.remove();
  if (becomesIt) to.animate({ opacity: [0, 0] }, duration);
}
