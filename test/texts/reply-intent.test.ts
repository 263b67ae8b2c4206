import { expect, test } from "vitest";
import { intentOf } from "../../src/messaging/inbox/reply-intent.js";
import { readSet } from "./replies/sets.js";

test("each reply of the first set is read as it is labelled", () => {
  const replies = readSet("first").map((labelled) => ({ ...labelled, read: intentOf(labelled.reply) }));
  expect(replies.length).toBeGreaterThan(250);
  expect(replies.filter(({ label, read }) => read !== label)).toEqual([]);
});

// Each of these was scored once before the reader was changed for it. docs/figures.md has those scores.
test.each(["second", "third", "fourth", "fifth"])(
  "in the %s set no request is missed, and no ordinary reply opts out",
  (name) => {
    const replies = readSet(name);
    const readAs = (label: string, intents: string[]): string[] =>
      replies.filter((one) => one.label === label && intents.includes(intentOf(one.reply))).map(({ reply }) => reply);
    expect(replies.length).toBeGreaterThan(250);
    expect(readAs("stop", ["other", "start", "help"])).toEqual([]);
    expect(readAs("other", ["stop"])).toEqual([]);
    expect(readAs("other", ["doubtful"]).length).toBeLessThan(5);
  },
);

test("characters that cannot be seen hide nothing", () => {
  for (const unseen of ["\u200b", "\u200d", "\u00ad", "\u2060", "\ufeff", "\ufe0f"]) {
    expect(intentOf(`ST${unseen}OP${unseen}`)).toBe("stop");
  }
  expect(intentOf("")).toBe("other");
});

test("a request is found beside a quotation of our text, and at the end of a long reply", () => {
  expect(intentOf("“Corner Cafe: Coming by soon? Reply STOP to opt out.” no more of these texts")).toBe("stop");
  expect(intentOf(`${"The soup was lovely. ".repeat(230)}Please stop texting me`)).toBe("stop");
});

test.each([1600, 5000])("no reply of %i characters is slow to read", (length) => {
  const words = new Set(readSet("first").flatMap(({ reply }) => [reply, ...reply.split(" ")]));
  const spaced = [...words].map((word) => (/[a-z]/i.test(word) ? `${word} ` : word));
  const units = [...spaced, "stop", " ", ",", "a", "ab", "1", "“", "\u0301", "ﷺ", "unsubxxxxxx"];
  const timeOf = (body: string): number => {
    const started = performance.now();
    intentOf(body);
    return performance.now() - started;
  };
  const bodies = units.map((unit) => `${"".padEnd(length - 1, unit)}x`);
  // A second try tells a slow pattern from a busy machine.
  expect(bodies.filter((body) => timeOf(body) > 100 && timeOf(body) > 100)).toEqual([]);
});
