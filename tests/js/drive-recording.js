/** Plays recordings on a made-up clock for test_recording.py. It answers each line of JSON with one line. */

import { createInterface } from "node:readline";
import { recordingSource } from "../../static/js/transport/recording.js";

const ROUNDING_MS = 1e-6;
let [now, timer] = [0, null];
performance.now = () => now;
globalThis.setTimeout = (callback, delay) => {
  timer = { callback, at: now + delay };
};
globalThis.clearTimeout = () => {
  timer = null;
};

/** Returns the playhead's state after each event, which is a command or a number of milliseconds to wait. */
async function play({ recording, mergeSeconds, events }) {
  [now, timer] = [0, null];
  let [frame, before] = [null, null];
  const source = recordingSource({ set: (state) => ({ frame } = state) }, recording, mergeSeconds);
  const states = [];
  for (const event of events) {
    if (typeof event === "number") now += event;
    else await source.send(event);
    for (before = null; frame !== before && timer?.at <= now + ROUNDING_MS; ) {
      const { callback } = timer;
      [before, timer] = [frame, null];
      callback();
    }
    states.push([frame.position, frame.goal, frame.running, frame.seconds]);
  }
  return states;
}

for await (const line of createInterface({ input: process.stdin })) {
  console.log(JSON.stringify(await play(JSON.parse(line))));
}
