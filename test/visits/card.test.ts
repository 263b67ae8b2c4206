import fc from "fast-check";
import { expect, test } from "vitest";
import { addStamps, cardOf, stampsToKeepWorth } from "../../src/visits/card.js";
import { storeIn } from "../texts/store.js";

const storeWith = (sizes) =>
  storeIn("UTC", "US", {
    pastTerms: sizes.slice(0, -1).map((cardSize) => ({ cardSize })),
    settings: { card: { size: sizes.at(-1) } },
  });
const card = (sizes, stampsEarned, rewardsRedeemed = 0) => cardOf(storeWith(sizes), { stampsEarned, rewardsRedeemed });

test.each([
  ["an earned reward outlasts a longer card", [5, 8], [5], 0, { rewards: 1, stamps: 5, filled: 0, size: 8 }],
  ["a card in progress stays as short as it began", [5, 8], [3, 1], 0, { rewards: 0, filled: 4, size: 5 }],
  ["and the one after it is longer", [5, 8], [3, 4], 0, { rewards: 1, filled: 2, size: 8 }],
  [
    "a shorter card fills the one in progress, and no more",
    [8, 2],
    [15],
    0,
    { rewards: 2, stamps: 15, filled: 0, size: 2 },
  ],
  ["a card that was shortened does not grow back", [8, 4, 8], [3], 0, { rewards: 0, filled: 3, size: 4 }],
  ["the oldest reward is redeemed first", [5, 8], [5, 8], 1, { rewards: 1, stamps: 8 }],
  ["spent stamps that are undone are owed", [5], [2], 1, { rewards: 0, stamps: 0, filled: 0, owed: 3 }],
])("%s", (_, sizes, earned, redeemed, expected) => {
  expect(card(sizes, earned, redeemed)).toMatchObject(expected);
});

const periods = fc.array(fc.record({ size: fc.integer({ min: 2, max: 12 }), own: fc.nat(30), other: fc.nat(30) }), {
  minLength: 1,
  maxLength: 5,
});

test("a card is what stamping it one stamp at a time would give", () => {
  fc.assert(
    fc.property(periods, fc.nat(3), (history, wanted) => {
      const full = [];
      let paper = null;
      const handInIfFull = () => {
        if (paper && paper.stamps >= paper.places) {
          full.push(paper.stamps);
          paper = null;
        }
      };
      for (const { size, own } of history) {
        if (paper) paper.places = Math.min(paper.places, size);
        handInIfFull();
        for (let stamp = 0; stamp < own; stamp++) {
          paper ??= { places: size, stamps: 0 };
          paper.stamps++;
          handInIfFull();
        }
      }
      const redeemed = full.splice(0, wanted).length;
      expect(
        card(
          history.map(({ size }) => size),
          history.map(({ own }) => own),
          redeemed,
        ),
      ).toEqual({
        stamps: full.reduce((sum, stamps) => sum + stamps, paper?.stamps ?? 0),
        size: paper?.places ?? history.at(-1).size,
        filled: paper?.stamps ?? 0,
        owed: 0,
        rewards: full.length,
        rewardsRedeemed: redeemed,
      });
    }),
    { seed: 1, numRuns: 1000 },
  );
});

test("two cards made one keep all their rewards and stamps, with no more stamps added than that takes", () => {
  fc.assert(
    fc.property(periods, (history) => {
      const sizes = history.map(({ size }) => size);
      const cards = ["own", "other"].map((whose) => history.map((period) => period[whose]));
      const added = stampsToKeepWorth(
        storeWith(sizes),
        cards.map((stampsEarned) => ({ stampsEarned, rewardsRedeemed: 0 })),
      );
      const joined = (stamps) =>
        card(
          sizes,
          addStamps(
            history.map(({ own, other }) => own + other),
            sizes.length - 1,
            stamps,
          ),
        );
      const apart = cards.map((earned) => card(sizes, earned));
      const worth = ({ rewards, filled }) => rewards * sizes.at(-1) + filled;
      expect(joined(added).rewards).toBeGreaterThanOrEqual(apart[0].rewards + apart[1].rewards);
      expect(worth(joined(added))).toBeGreaterThanOrEqual(worth(apart[0]) + worth(apart[1]));
      if (added > 0) expect(worth(joined(added - 1))).toBeLessThan(worth(apart[0]) + worth(apart[1]));
    }),
    { seed: 1, numRuns: 1000 },
  );
});
