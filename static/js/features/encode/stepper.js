/**
 * The transport in the Encode view. There is one position, the number of merges in use, and the controls move it
 * between the rules that fit the picked word. `finding` is the phase before such a rule is applied.
 * @typedef {{merges: number, finding: boolean}} Spot
 */

/**
 * @param {Spot} spot
 * @param {number[]} times The numbers of merges at which the word changes.
 * @param {number} all
 * @returns {Spot}
 */
function phaseOn({ merges, finding }, times, all) {
  const next = times.find((time) => time > merges);
  if (next === undefined) return { merges: all, finding: false };
  return finding ? { merges: next, finding: false } : { merges: next - 1, finding: true };
}

/**
 * @param {Spot} spot
 * @param {number[]} times
 * @returns {Spot}
 */
function phaseBack({ merges, finding }, times) {
  const last = times.findLast((time) => time <= merges) ?? 0;
  return finding || last < merges || !last ? { merges: last, finding: false } : { merges: last - 1, finding: true };
}

/**
 * @param {Spot} spot
 * @param {number[]} times
 * @returns {Spot}
 */
function ruleBack({ merges, finding }, times) {
  return { merges: times.filter((time) => time <= merges).at(finding ? -1 : -2) ?? 0, finding: false };
}

export class Stepper {
  /** @type {Spot} */
  spot = { merges: 0, finding: false };
  /** @type {number[]} */
  times = [];
  all = 0;
  running = false;
  #timer = 0;
  #moved;
  #phaseSeconds;

  /**
   * @param {() => void} moved
   * @param {() => number} phaseSeconds
   */
  constructor(moved, phaseSeconds) {
    this.#moved = moved;
    this.#phaseSeconds = phaseSeconds;
  }

  /** @param {string} wanted */
  play(wanted) {
    const action = wanted === "toggle" ? (this.running ? "pause" : "run") : wanted;
    if (this.#timer && !this.running) this.spot = this.#next();
    this.stop();
    const isAtEnd = this.spot.merges >= this.all;
    if (action === "reset" || (isAtEnd && (action === "step" || action === "run"))) {
      this.spot = { merges: 0, finding: false };
    } else if (action === "back") this.spot = ruleBack(this.spot, this.times);
    else if (action === "previous") this.spot = phaseBack(this.spot, this.times);
    else if (action !== "pause") this.spot = this.#next();
    this.running = action === "run";
    if (this.running || (action === "step" && this.spot.finding)) this.#wait();
    this.#moved();
  }

  /** @param {number} merges */
  seek(merges) {
    this.stop();
    this.spot = { merges, finding: false };
    this.#moved();
  }

  stop() {
    clearTimeout(this.#timer);
    this.#timer = 0;
    this.running = false;
  }

  #next() {
    return phaseOn(this.spot, this.times, this.all);
  }

  #wait() {
    this.#timer = setTimeout(() => {
      this.spot = this.#next();
      if (this.running && this.spot.merges < this.all) this.#wait();
      else this.stop();
      this.#moved();
    }, 1000 * this.#phaseSeconds());
  }
}
