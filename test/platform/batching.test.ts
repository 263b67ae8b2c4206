import { expect, test } from "vitest";
import { Batcher } from "../../src/platform/batching.js";

const AN_HOUR = 3_600_000;

function doubler(limits) {
  const calls = [];
  const run = async (items) => {
    calls.push(items);
    if (items.includes(0)) throw new Error("zero");
    return items.map((item) => 2 * item);
  };
  return { calls, batcher: new Batcher(run, limits) };
}

test("each item gets its own result, and a failed call fails only its own items", async () => {
  const { calls, batcher } = doubler({ size: 2 });
  const results = await Promise.all([1, 2, 0, 3, 4].map((item) => batcher.add(item).catch(({ message }) => message)));
  expect(results).toEqual([2, 4, "zero", "zero", 8]);
  expect(calls).toEqual([[1, 2], [0, 3], [4]]);
});

test("items that come one by one during a rest share a call, and a flush ends the rest", async () => {
  const { calls, batcher } = doubler({ size: 10, restMs: () => AN_HOUR });
  await batcher.add(1);
  for (const item of [2, 3, 4]) {
    void batcher.add(item);
    await new Promise(setImmediate);
  }
  expect(calls).toEqual([[1]]);
  await batcher.flush();
  expect(calls).toEqual([[1], [2, 3, 4]]);
});
