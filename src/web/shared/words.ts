import { IntlMessageFormat } from "intl-messageformat";
import type { Language } from "../../stores/settings.js";

/** One phrase in every language, in ICU message syntax: `{name}`, `{n, number}`, `{n, plural, one {# day} other {# days}}`. */
export type Phrase = readonly [en: string, zhTW: string, ja: string];

const COLUMN: Record<Language, 0 | 1 | 2> = { en: 0, "zh-TW": 1, ja: 2 };

type Word<Text extends string> = Text extends `${string}${" " | "#" | "{" | "}" | ","}${string}` ? never : Text;
type Before<Text extends string, Mark extends string> = Text extends `${infer Head}${Mark}${string}` ? Head : never;

/** The names in braces. A plural's branch must hold a space or a # so as not to look like one. */
type Blanks<Text extends string> = Text extends `${string}{${infer Rest}`
  ? Word<Before<Rest, "}">> | Word<Before<Rest, ",">> | Blanks<Rest>
  : never;

type Values<Text extends string> = [Blanks<Text>] extends [never] ? [] : [Record<Blanks<Text>, string | number>];

export type Say<Words extends Record<string, Phrase>> = <Key extends keyof Words>(
  key: Key,
  ...values: Values<Words[Key][0]>
) => string;

/** A missing language, an unknown key or a blank left unfilled fails the type check. */
export function dictionary<const Words extends Record<string, Phrase>>(words: Words): Words {
  return words;
}

const formats = new Map<string, IntlMessageFormat>();

export function sayIn<Words extends Record<string, Phrase>>(language: Language, words: Words): Say<Words> {
  return (key, ...[values]) => {
    const text = words[key][COLUMN[language]];
    if (!values) return text;
    const format = formats.get(language + text) ?? new IntlMessageFormat(text, language, {}, { ignoreTag: true });
    formats.set(language + text, format);
    return format.format(values) as string;
  };
}

/** A whole dictionary of plain phrases as the options of a list. */
export function optionsOf<Key extends string>(
  words: Record<Key, Phrase>,
  say: (key: Key) => string,
): Record<string, string> {
  return Object.fromEntries(Object.keys(words).map((key) => [key, say(key as Key)]));
}
