import assert from "node:assert/strict";
import { test } from "node:test";
import { UNANNOUNCED_BYTES } from "../../static/js/core/protocol.js";
import { RequestQueue } from "../../static/js/transport/request-queue.js";

/** A channel that lists what it carries: "2 seek" for a message, and a number for a piece of a payload. */
function channel() {
  const sent = [];
  const send = (data) => {
    const { seq, type } = typeof data === "string" ? JSON.parse(data) : {};
    sent.push(type ? `${seq} ${type}` : data.length);
  };
  return { send, buffered: () => 0, take: () => sent.splice(0), sent };
}

function connected() {
  const [queue, line] = [new RequestQueue(), channel()];
  queue.use(line);
  return [queue, line];
}

async function until(condition) {
  while (!condition()) await new Promise(setImmediate);
}

const step = { type: "play", action: "step" };
const query = { isQuery: true };

test("commands go in order, and one acknowledgement settles all up to it", async () => {
  const [queue, line] = connected();
  const steps = [queue.add(step), queue.add(step), queue.add(step)];
  assert.deepEqual(line.take(), ["1 play", "2 play", "3 play"]);
  queue.acknowledge(2);
  queue.answer(3, new Error("No."));
  assert.deepEqual(await Promise.all(steps.slice(0, 2)), [true, true]);
  await assert.rejects(steps[2], /No\./);
});

test("a drag sends its first and its last position", async () => {
  const [queue, line] = connected();
  const seeks = [1, 2, 3, 4].map((to) => queue.add({ type: "seek", step: to }));
  queue.acknowledge(1);
  queue.acknowledge(2);
  assert.deepEqual(line.take(), ["1 seek", "2 seek"]);
  assert.deepEqual(await Promise.all(seeks), [true, null, null, true]);
});

test("a seek that waits is not overtaken by a later command", () => {
  const [queue, line] = connected();
  for (const command of [{ type: "seek", step: 1 }, { type: "seek", step: 2 }, step]) queue.add(command);
  assert.deepEqual(line.take(), ["1 seek", "2 seek", "3 play"]);
});

test("only the newest query of a kind follows, at once if the one under way is slow", async () => {
  const [queue, line] = connected();
  const asked = [1, 2, 3].map(() => queue.add({ type: "encode" }, query));
  assert.deepEqual(line.take(), ["1 encode"]);
  queue.report(1, { stage: "loading", done: 0, total: 0 });
  assert.deepEqual(line.take(), ["2 encode"]);
  queue.answer(1, null);
  queue.answer(2, "tokens");
  assert.deepEqual(await Promise.all(asked), [null, null, "tokens"]);
});

test("every download that was asked for comes", async () => {
  const [queue] = connected();
  const files = ["html", "csv", "svg"].map((format) => queue.add({ type: "export", format }, query));
  queue.report(1, { stage: "exporting", done: 0, total: 0 });
  for (const seq of [1, 2, 3]) queue.answer(seq, `file ${seq}`);
  assert.deepEqual(await Promise.all(files), ["file 1", "file 2", "file 3"]);
});

test("a new channel opens the run first, and then carries what was not answered", async () => {
  const [queue] = connected();
  const before = queue.add(step);
  queue.use(null);
  const meanwhile = queue.add({ type: "seek", step: 3 });
  const restore = () => queue.add({ type: "open", link: "v=1", goal: 0 });
  queue.use(channel(), restore);
  const line = channel();
  queue.use(line, restore);
  assert.deepEqual(line.take(), ["3 open"]);
  queue.acknowledge(3);
  assert.deepEqual(line.take(), ["4 play", "5 seek"]);
  queue.acknowledge(5);
  assert.deepEqual(await Promise.all([before, meanwhile]), [true, true]);
});

test("commands wait while an open is tried again, and another corpus ends the trying", async (t) => {
  t.mock.timers.enable({ apis: ["setTimeout"] });
  const [queue, line] = connected();
  const opened = queue.add({ type: "open", link: "v=1" });
  queue.add(step);
  queue.retry(1, 1000);
  t.mock.timers.tick(1000);
  assert.deepEqual(line.take(), ["1 open", "2 open"]);
  queue.retry(2, 1000);
  queue.add({ type: "preset", name: "dna" });
  assert.deepEqual([await opened, line.take()], [null, ["3 play", "4 preset"]]);
});

test("a large payload waits for room, and what follows waits for it", async () => {
  const [queue, line] = connected();
  queue.add({ type: "text" }, { payload: new Blob([new Uint8Array(300_000)]) });
  queue.add(step);
  await until(() => line.sent.length);
  assert.deepEqual(line.take(), ["1 text"]);
  queue.sendPayload(1);
  await until(() => line.sent.length === 3);
  assert.deepEqual(line.take(), [262_144, 37_856, "2 play"]);
});

test("Cancel drops an upload and what waits behind it, but no setting", async () => {
  const [queue, line] = connected();
  const upload = queue.add({ type: "text" }, { payload: new Blob([new Uint8Array(UNANNOUNCED_BYTES + 1)]) });
  const behind = queue.add(step);
  queue.add({ type: "speed", speed: 3 });
  await until(() => line.sent.length);
  queue.add({ type: "cancel" });
  await until(() => line.sent.length === 3);
  assert.deepEqual([await upload, await behind, line.take()], [null, null, ["1 text", "2 speed", "3 cancel"]]);
});

test("a file that cannot be read fails alone", async () => {
  const [queue, line] = connected();
  const folder = { size: 5, slice: () => ({ arrayBuffer: () => Promise.reject(new Error()) }) };
  const upload = queue.add({ type: "text" }, { payload: folder });
  queue.add(step);
  await assert.rejects(upload, /could not read this file/);
  await until(() => line.sent.includes("2 play"));
});
