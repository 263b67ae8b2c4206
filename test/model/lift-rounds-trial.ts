import { liftReport } from "../../src/model/index.js";
import { hasWaited } from "../../src/model/lift/report.js";
import { createRandom } from "../../src/model/random.js";
import { sum } from "../../src/model/statistics.js";

/** Each is the week in which a share begins, and the share. */
export const SHARE_CHANGES = {
  "10% throughout": [[0, 0.1]],
  "50%, then 10% from week 2": [
    [0, 0.5],
    [2, 0.1],
  ],
  "50%, then 10% from week 20": [
    [0, 0.5],
    [20, 0.1],
  ],
  "10%, then 50% from week 20": [
    [0, 0.1],
    [20, 0.5],
  ],
  "20%, 0 from week 16, 20% from week 28": [
    [0, 0.2],
    [16, 0],
    [28, 0.2],
  ],
  "Five changes": [
    [0, 0.3],
    [8, 0.1],
    [18, 0.5],
    [21, 0.2],
    [34, 0.4],
    [44, 0.1],
  ],
};

const WEEKS = 52;
export const TRUE_LIFT = 0.15;
/** Texts also leave a habit behind: this many more visits in every later round, texted or not. */
const LASTING_LIFT = 0.1;

/** One customer's part in each round that they enter, with the visits that they make in it. */
function spellsOf({ firstText, known, visits }, shares, random) {
  let wasTexted = false;
  return shares.flatMap(([week, share], round) => {
    const [from, until] = [Math.max(7 * week, firstText), 7 * (shares[round + 1]?.[0] ?? WEEKS)];
    if (from >= until) return [];
    const anyway = visits
      .filter(({ day }) => day >= from && day < until)
      .flatMap((visit) => (wasTexted && random.uniform() < LASTING_LIFT ? [visit, visit] : [visit]));
    const heldOut = random.uniform() < share;
    const extra = heldOut ? [] : anyway.filter(() => random.uniform() < TRUE_LIFT);
    wasTexted ||= !heldOut;
    return { from, until, anyway, extra, row: { ...known, round, heldOut, spend: 0, cost: 0 } };
  });
}

/** A shop that changes its share, with its report and the truth every `every` weeks for a year. */
export function looksThroughChanges(pool, size, shares, seed, every = 1) {
  const random = createRandom(seed);
  const spells = Array.from({ length: size }, () =>
    spellsOf(pool[Math.floor(random.uniform() * pool.length)], shares, random),
  ).flat();
  return Array.from({ length: WEEKS / every }, (_, look) => {
    const today = 7 * every * (look + 1);
    const soFar = (visits) => visits.filter(({ day }) => day < today).length;
    const rows = spells
      .filter(({ from }) => from < today)
      .map(({ from, until, anyway, extra, row }) => ({
        ...row,
        days: Math.min(today, until) - from,
        visits: soFar(anyway) + soFar(extra),
        extra: soFar(extra),
      }));
    const round = shares.findLastIndex(([week]) => 7 * week < today);
    const report = liftReport(rows, { margin: null, holdoutShare: shares[round][1], round });
    const extraIn = (_, index) => {
      const counted = rows.filter((row) => row.round === index && hasWaited(row));
      const heldOut = counted.filter((row) => row.heldOut).length;
      return Math.min(heldOut, counted.length - heldOut) < 20 ? 0 : sum(counted.map(({ extra }) => extra));
    };
    return { report, truth: { extraVisits: sum(shares.map(extraIn)) } };
  });
}
