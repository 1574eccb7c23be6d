import assert from "node:assert/strict";
import { test } from "node:test";
import { Stepper } from "../../static/js/features/encode/stepper.js";

/**
 * A stepper over ten merges with one second for a phase. `seen` lists the positions that it reported: "3?" is three
 * merges applied and the fourth pointed out.
 */
function start(t, changesAt = [4, 5, 9]) {
  t.mock.timers.enable();
  const seen = [];
  const report = () => seen.push(`${stepper.position.merges}${stepper.position.finding ? "?" : ""}`);
  const stepper = Object.assign(new Stepper(report, () => 1), { changesAt, allMerges: 10 });
  /** Each event is an action, or a number of seconds to wait. Returns the positions reported since the last call. */
  function play(...events) {
    for (const event of events) {
      if (typeof event === "string") stepper.play(event);
      else for (let second = 0; second < event; second += 1) t.mock.timers.tick(1000);
    }
    return seen.splice(0).join(" ");
  }
  return { stepper, play };
}

test("Next phase points out each rule that fits, applies it, and ends with all the merges", (t) => {
  assert.equal(start(t).play(...Array(8).fill("next"), 5), "3? 4 4? 5 8? 9 10 10");
});

test("the previous phase retraces those positions", (t) => {
  const { stepper, play } = start(t);
  stepper.seek(10);
  assert.equal(play(...Array(8).fill("previous")), "10 9 8? 5 4? 4 3? 0 0");
});

test("Step plays both phases of one rule and stops", (t) => {
  const { play } = start(t);
  assert.equal(play("step"), "3?");
  assert.equal(play(5), "4");
});

test("a second Step finishes the first at once", (t) => {
  assert.equal(start(t).play("step", "step", 5), "3? 4? 5");
});

test("Back undoes one rule, or leaves the one that is pointed out", (t) => {
  const { stepper, play } = start(t);
  stepper.seek(9);
  assert.equal(play("back", "next", "back", "back", "back", "back"), "9 5 8? 5 4 0 0");
});

test("Run plays to the end, and from there starts again", (t) => {
  const { stepper, play } = start(t);
  assert.equal(play("run", 20), "3? 4 4? 5 8? 9 10");
  assert.equal(stepper.running, false);
  assert.equal(play("run", 1), "0 3?");
  assert.equal(stepper.running, true);
});

test("toggling pauses a run where it is, and resumes it", (t) => {
  const { play } = start(t);
  assert.equal(play("toggle", 1, "toggle", 5), "3? 4 4");
  assert.equal(play("toggle", 1), "4? 5");
});

test("a seek or Reset ends a run", (t) => {
  const { stepper, play } = start(t);
  play("run");
  stepper.seek(7);
  assert.equal(play(5), "7");
  assert.equal(play("run", "reset", 5), "8? 0");
});

test("a word that no rule fits goes straight to the end and back", (t) => {
  assert.equal(start(t, []).play("step", 5, "back"), "10 0");
});
