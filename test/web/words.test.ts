import { IntlMessageFormat } from "intl-messageformat";
import { expect, test } from "vitest";

const phrases = Object.values(import.meta.glob("../../src/web/**/*.words.ts", { eager: true }))
  .flatMap(Object.values)
  .flatMap(Object.values);

const LITERAL = 0;
const POUND = 7;

function blanksOf(text) {
  const namesIn = (parts) =>
    parts
      .filter(({ type }) => type !== LITERAL && type !== POUND)
      .flatMap(({ value, options = {} }) => [value, ...Object.values(options).flatMap((one) => namesIn(one.value))]);
  return new Set(namesIn(new IntlMessageFormat(text, "en", {}, { ignoreTag: true }).getAst()));
}

test("every translation parses and has the blanks of its English", () => {
  expect(phrases.length).toBeGreaterThan(10);
  for (const [english, ...translations] of phrases) {
    for (const translation of translations) expect(blanksOf(translation), translation).toEqual(blanksOf(english));
  }
});
