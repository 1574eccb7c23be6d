/** @import { Frame, Message, Source, Summary } from "../core/types.js" */
/** @import { Store } from "../core/store.js" */

const FASTEST = 10;

/** @typedef {{summary: Summary, frames: Frame[], questions: Record<number, Frame>}} Recording */

/**
 * Frames from a recording. The player knows no BPE: it goes where each frame says that Step and Back lead.
 * @param {Store} store
 * @param {Recording} recording
 * @param {number[]} mergeSeconds
 * @returns {Source}
 */
export function recordingSource(store, { summary, frames, questions }, mergeSeconds) {
  const done = frames.length - 1;
  let [position, goal, speed, timer] = [0, 0, 5, 0];
  let [running, isAsking] = [false, false];

  function show() {
    clearTimeout(timer);
    running &&= position < goal;
    const strides = running && speed === FASTEST;
    const frame = isAsking ? questions[frames[position].merge] : frames[position];
    const seconds = mergeSeconds[speed - 1] * (strides ? 1 : frame.share);
    store.set({ summary, frame: { ...frame, seconds, running, goal } });
    if (position >= goal) return;
    timer = setTimeout(() => {
      position = strides ? frame.step_to : position + 1;
      show();
    }, 1000 * seconds);
  }

  /** @param {number} at */
  function restAt(at) {
    position = goal = Math.max(0, Math.min(done, at));
    running = isAsking = false;
  }

  /** @param {number} at */
  function goOn(at, to = at) {
    restAt(at);
    goal = Math.max(position, Math.min(done, to));
    if (goal === done - 1 && done > 1) goal = done;
  }

  /** @param {string} action */
  function play(action) {
    if (action === (running ? "run" : "pause")) return;
    if (!running) position = Math.max(position, Math.min(goal, done - 1));
    const { step_to: stepTo, back_to: backTo } = frames[position];
    if (action === "next" || (isAsking && (action === "step" || action === "run"))) goOn(position + 1);
    else if (action === "step") goOn(position + 1, stepTo);
    else if (action === "pause") goOn(position);
    else if (action !== "run") restAt(action === "reset" ? 0 : action === "back" ? backTo : position - 1);
    else {
      goOn(position < done ? position + 1 : 1, done);
      running = true;
    }
  }

  function ask() {
    const { merge, phase } = frames[position];
    const question = questions[phase === "count" || phase === "best" ? merge : merge + 1];
    if (!question) throw new Error("No merge is left to ask about.");
    restAt(question.position);
    isAsking = true;
  }

  /** @param {Message} command */
  async function send(command) {
    if (command.type === "play") play(String(command.action));
    else if (command.type === "ask") ask();
    else if (command.type === "speed") speed = Number(command.speed);
    else if (command.type === "seek") goOn(frames.findIndex(({ step }) => step === command.step));
    else if (command.type === "open") {
      const fields = new URLSearchParams(String(command.link));
      restAt(frames.findIndex(({ place }) => place === `step=${fields.get("step")}&phase=${fields.get("phase")}`));
      isAsking = fields.has("ask") && frames[position].phase === "count";
    } else return null;
    show();
    return /** @type {const} */ (true);
  }

  return { send, ask: async () => null, can: new Set() };
}
