import assert from "node:assert/strict";
import { beforeEach, test } from "node:test";
import { keepFile, keptFile } from "../../static/js/features/practice/kept-file.js";
import { noProgress, progressIn, unfinished } from "../../static/js/features/practice/progress.js";
import { readCount } from "../../static/js/features/practice/sums.js";

const kept = new Map();
const storage = {
  getItem: (key) => kept.get(key) ?? null,
  setItem: (key, value) => kept.set(key, value),
  removeItem: (key) => kept.delete(key),
};
globalThis.window = { localStorage: storage, sessionStorage: storage };
beforeEach(() => kept.clear());

const task = (index) => ({ index, kind: "count", merges: 10 });
const lastTask = (merges) => ({ index: 3 * merges, kind: "encode", merges });

test("a count may be a number or a sum", () => {
  for (const typed of ["7", " 07 ", "5+2", "5 + 2", "2×3+1", "1+2x3", "2*3+1", "5+2=7", "7 = 5+2", "5+2=", "５＋２"])
    assert.deepEqual(readCount(typed), { count: 7 }, typed);
  assert.deepEqual(readCount("1,200"), { count: 1200 });
  assert.deepEqual(readCount("0"), { count: 0 });
});

test("anything else is not guessed at", () => {
  for (const typed of ["seven", "5+", "5 2", "5,2", "1.200", "0,200", "-7", "1e3", "="])
    assert.match(readCount(typed).why, /whole number/, typed);
  assert.match(readCount("5+2=8").why, /not equal/);
  assert.match(readCount("9".repeat(400)).why, /that large/);
});

test("progress holds for every Max merges, and each has its own last task", () => {
  const [ten, two] = [progressIn("words", 10), progressIn("words", 2)];
  ten.solved(task(13));
  ten.keepDraft(task(14), { closed: [[1]] });
  assert.equal(two.next(), 6);
  two.solved(lastTask(2));
  assert.deepEqual([two.next(), progressIn("words", 3).next(), ten.next()], [7, 9, 14]);
  assert.deepEqual(ten.draft(task(14)), { closed: [[1]] });
});

test("an older tab adds to the progress and takes nothing from it", () => {
  const [older, newer] = [progressIn("words", 10), progressIn("words", 10)];
  newer.wasWrong(task(0), "[1,2]", ["unweighted"]);
  newer.solved(task(4));
  older.tookHint(task(0), 1);
  older.wasWrong(task(0), "[1,2]", ["unweighted"]);
  older.solved(task(0));
  const { task: done, mistakes, hints } = newer.read();
  assert.deepEqual([done, mistakes, hints], [5, ["unweighted"], 1]);
  assert.ok(older.wasChangedElsewhere());
});

test("Start over can be undone until new work is done", () => {
  const progress = progressIn("words", 10);
  progress.solved(task(4));
  progress.toggleStartOver();
  assert.equal(progress.next(), 0);
  progress.toggleStartOver();
  assert.equal(progress.next(), 5);
  assert.deepEqual(unfinished(), [{ name: "words", rounds: 1 }]);
  progress.toggleStartOver();
  progress.tookHint(task(0), 1);
  assert.equal(progress.read().undo, undefined);
});

test("the first version's progress opens, and is left as it was", () => {
  const record = (done) => ({ task: done, mistakes: ["stale-count"], slips: 2, hints: 3 });
  const first = JSON.stringify([
    ['1-1 {"marker":"end"}', record(4)],
    ['1-2 {"marker":"end"}', record(7)],
    ["v=1&preset=classic&merges=2", record(7)],
    ["v=1&preset=classic&merges=10", record(14)],
    ["v=1&words=abc&name=a.txt&merges=50&choose=1.2.3", record(13)],
  ]);
  kept.set("bpelab.practice.1", first);
  assert.deepEqual(progressIn('1-1 {"marker":"end"}', 2).read(), { ...noProgress(), ...record(4) });
  assert.equal(progressIn('1-2 {"marker":"end"}', 2).next(), 7);
  assert.equal(progressIn('1-1 {"marker":"none"}', 2).next(), 0);
  const classic = (merges) => progressIn("classic", merges, [`v=1&preset=classic&merges=${merges}`]);
  assert.deepEqual([classic(2).next(), classic(10).next()], [7, 14]);
  assert.equal(progressIn("typed", 4, ["v=2&words=xyz&merges=50", "v=1&words=abc&merges=50"]).next(), 13);
  classic(10).solved(task(14));
  assert.deepEqual([classic(2).next(), classic(10).next(), kept.get("bpelab.practice.1")], [7, 15, first]);
});

test("damaged storage is no progress", () => {
  for (const damaged of ["{", "7", '[["words",null]]', '[["words",{"task":"x"}]]']) {
    kept.set("bpelab.practice.2", damaged);
    assert.equal(progressIn("words", 2).next(), 0);
  }
});

test("a dropped file is kept byte for byte, or else by name", async () => {
  const bytes = Uint8Array.from([255, 254, 101, 0, 32, 0, 233, 0]);
  await keepFile(new File([bytes], "mine.txt"));
  assert.deepEqual(new Uint8Array(await keptFile().file.arrayBuffer()), bytes);
  await keepFile(new File([new Uint8Array(2_000_001)], "large.txt"));
  assert.deepEqual(keptFile(), { name: "large.txt", file: null });
  await keepFile(null);
  assert.equal(keptFile(), null);
});
