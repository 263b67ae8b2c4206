import { readdirSync, readFileSync } from "node:fs";
import { posix, sep } from "node:path";
import { expect, test } from "vitest";

// A file imports only from its own layer and those listed before it. The longest path that fits names its layer.
const LAYERS = [
  ["generated", "refusal"],
  ["model"],
  ["platform"],
  ["files"],
  ["stores"],
  // Whatever changes a customer leaves this mark for the forecast to read.
  ["forecast/stale-marks"],
  ["customers"],
  ["visits"],
  // It joins two customers' visits and cards as well.
  ["customers/merge"],
  ["forecast"],
  ["messaging"],
  ["campaigns"],
  // The next text is planned and stored with the forecast.
  ["forecast/recompute", "forecast/save-forecasts"],
  ["reports"],
  // It shows all of the above, and changes nothing.
  ["customers/profile"],
  ["operations"],
  ["http", "messaging/channels/routes"],
  ["service", "index"],
  ["cli", "messaging/channels/commands"],
  ["web"],
];

function layerOf(file) {
  // A channel's routes and commands stand with the files that gather them.
  const path = file.replace(/^(messaging\/channels)\/\w+\/(routes|commands)\b/, "$1/$2");
  const [longest] = LAYERS.flat()
    .filter((start) => path.startsWith(start))
    .sort((a, b) => b.length - a.length);
  expect(longest, `${path} is in no layer`).toBeDefined();
  return LAYERS.findIndex((layer) => layer.includes(longest));
}

const sources = readdirSync("src", { recursive: true })
  .map((path) => path.replaceAll(sep, "/"))
  .filter((path) => /\.tsx?$/.test(path) && !path.startsWith("generated"))
  .map((path) => ({ path, text: readFileSync(`src/${path}`, "utf8") }));
const filesWith = (pattern) => sources.filter(({ text }) => pattern.test(text)).map(({ path }) => path);

test("no file imports from a later layer", () => {
  const imports = sources.flatMap(({ path, text }) =>
    [...text.matchAll(/(?:from |import\()"(\.[^"]+)"/g)]
      .map(([, other]) => [path, posix.join(posix.dirname(path), other)])
      .filter(([, other]) => !other.startsWith("..")),
  );
  expect(imports.length).toBeGreaterThan(1000);
  expect(imports.filter(([path, other]) => layerOf(other) > layerOf(path))).toEqual([]);
});

test.each([
  ["reads rows with SQL", /\$queryRaw/, "platform/database/sql.ts"],
  ["adds a message", /message\.(create|upsert)|INTO "Message"|insertRows\(\s*\w+,\s*"Message"/, "messaging/outbox.ts"],
  [
    "ends a consent",
    /SET "endedAt"|"consentAt" = |SET \("consentAt"|data: \{[^}]*(consentAt|endedAt)/,
    "customers/consent/ledger.ts",
  ],
])("one file alone %s", (_, pattern, path) => {
  expect(filesWith(pattern)).toEqual([path]);
});

test.each([
  ["twilio", /twilio/i],
  ["line", /\bLINE\b/],
])("nothing outside channels/%s names its provider", (folder, name) => {
  const allowed = new RegExp(`^(messaging/channels/(${folder}/|(index|routes|commands)\\.ts)|web/dashboard/settings/)`);
  expect(filesWith(name).filter((path) => !allowed.test(path))).toEqual([]);
});
