import { expect, test } from "vitest";
import { fitModel } from "../../src/forecast/model-thread.js";
import { fitStore } from "../../src/model/index.js";

const LAST_VISIT = 20_060;
const histories = [5, 7, 9, 11, 14, 20].map((gap) => [3, 2, 1, 0].map((back) => LAST_VISIT - back * gap));

test("a fit is reused on later days, and made anew when anything that it reads has changed", async () => {
  const options = { histories, asOf: LAST_VISIT + 1 };
  const first = await fitModel(options);
  const later = { ...options, asOf: LAST_VISIT + 30 };
  expect(await fitModel(later)).toBe(first);
  expect(first).toEqual(fitStore(later));

  for (const change of [
    { asOf: LAST_VISIT },
    { histories: [...histories, [LAST_VISIT - 1]] },
    { usualCycleDays: 40 },
    { calendar: { closedDays: [LAST_VISIT - 2], holidays: [] } },
  ]) {
    const changed = await fitModel({ ...options, ...change });
    expect(changed).toEqual(fitStore({ ...options, ...change }));
    expect(changed).not.toEqual(first);
  }
});
