import { expect, test } from "vitest";
import { defaultSettings, readSettings } from "../../src/stores/settings.js";

test("a store saved before a campaign or a field was added gets their defaults, and keeps all else", () => {
  const defaults = defaultSettings("US");
  const { reward: _, ...older } = defaults.campaigns;
  const offer = { description: "A scone", cost: 100, validDays: 7 };
  const stored = {
    campaigns: { ...older, return: { on: false, offer } },
    card: { size: 6 },
    hours: { weekdays: ["sat"] },
    segmentCost: null,
  };
  expect(readSettings(stored, "US")).toEqual({
    ...defaults,
    campaigns: { ...defaults.campaigns, return: { on: false, template: null, offer } },
    card: { size: 6, reward: null },
    hours: { weekdays: ["sat"], from: "10:00", to: "17:00" },
    segmentCost: null,
  });
});
