import { WORDING } from "../wording.js";
import { isWithinEdits } from "./misspelling.js";
import { EN } from "./phrases/en.js";
import { ES } from "./phrases/es.js";
import { FR } from "./phrases/fr.js";
import { JA } from "./phrases/ja.js";
import type { Phrases } from "./phrases/phrases.js";
import { PT } from "./phrases/pt.js";
import { ZH } from "./phrases/zh.js";

export type Intent = "stop" | "doubtful" | "start" | "help" | "other";

/** A customer may write in any of them, whatever the store's language. */
const LANGUAGES = [EN, ES, FR, PT, ZH, JA];

type Kind = Exclude<keyof Phrases, "hasSpaces" | "keywords">;

function sourcesOf(language: Phrases, kind: Kind): string[] {
  // Not \b, which would keep a phrase from starting or ending with the comma between clauses.
  const [before, after] = language.hasSpaces ? ["(?<![a-z0-9])", "(?![a-z0-9])"] : ["", ""];
  return [language[kind]].flat().map((source) => `${before}(?:${source})${after}`);
}

function anywhere(kind: Kind, flags = ""): RegExp[] {
  return LANGUAGES.map((language) => new RegExp(sourcesOf(language, kind).join("|"), flags));
}

function alone(kind: Kind): RegExp {
  return new RegExp(`^(?:${LANGUAGES.flatMap((language) => language[kind]).join("|")})$`);
}

const COURTESIES = anywhere("courtesies", "g");
const EVERYDAY = anywhere("everyday", "g");
const STOP = anywhere("stop");
const DOUBTFUL = anywhere("doubtful");
const TEXTS = anywhere("texts");
const DISPLEASURE = anywhere("displeasure");
const STOP_ALONE = alone("stopAlone");
const DOUBTFUL_ALONE = alone("doubtfulAlone");
const START = alone("start");
const HELP = alone("help");
const KEYWORDS = LANGUAGES.flatMap(({ keywords }) => keywords);
const REFUSING_EMOJI = /[🛑⛔🚫🖕👎🔕🙅❌]/u;

/** A keyword of this length is like no other word, even with two slips in it. */
const LONG_KEYWORD = 10;

const OUR_WAY_OUT = Object.values(WORDING).map(({ replyToStop }) => replyToStop);

/** A phone's reaction, such as a thumbs-up, arrives with our whole text quoted in it. */
function withoutOurText(reply: string): string {
  const wayOut = OUR_WAY_OUT.find((words) => reply.includes(words));
  if (!wayOut) return reply;
  const opens = reply.search(/[“"«「]/);
  const start = reply.indexOf(wayOut);
  const rest = reply.slice(start + wayOut.length);
  if (opens >= 0 && opens < start && /^\s?[”"»」]/.test(rest)) return `${reply.slice(0, opens)}, ${rest}`;
  // Whoever sends back only these words may think that this is how it is done.
  return reply.trim() === wayOut ? reply : reply.replaceAll(wayOut, ",");
}

/** The form that `Phrases` are written for. */
function plainWords(text: string): string {
  return text
    .replace(/['’‘`´]/g, "")
    .normalize("NFKD")
    .replace(/[\u0300-\u036f]|\p{Default_Ignorable_Code_Point}/gu, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(/([a-z])\1{2,}/g, "$1")
    .replace(/[^\p{L}\p{N}]+/gu, (between) => (/[,.;!?\n。、]/.test(between) ? " , " : " "))
    .replace(/^ (, )?| (, )?$/g, "");
}

function strikeOut(patterns: RegExp[], words: string, mark: string): string {
  return patterns.reduce((rest, pattern) => rest.replace(pattern, mark), words);
}

/** Each clause that says something, without its courtesies. */
function clausesOf(words: string): string[] {
  return strikeOut(COURTESIES, words, "")
    .split(",")
    .map((clause) => clause.replace(/ +/g, " ").trim())
    .filter((clause) => clause !== "");
}

function hasLongKeyword(words: string): boolean {
  const keywords = KEYWORDS.filter(({ length }) => length >= LONG_KEYWORD);
  // The first letter keeps "subscribe" from passing for its opposite.
  return words.split(" ").some((word) => keywords.some((key) => word[0] === key[0] && isWithinEdits(word, key, 2)));
}

/**
 * A clear request to stop is "stop". What may be one is "doubtful", for the owner to decide: a word such as "stop"
 * in no everyday use, displeasure at the texts, or a sign that they reach the wrong person.
 */
export function intentOf(reply: string): Intent {
  const theirs = withoutOurText(reply);
  const words = plainWords(theirs);
  const plainRequest = clausesOf(words).join(" ");
  if (START.test(plainRequest)) return "start";
  if (HELP.test(plainRequest)) return "help";

  // The mark is a word, so that what stood beside an everyday phrase does not come to stand alone.
  const rest = strikeOut(EVERYDAY, words, "_");
  const says = (pattern: RegExp | undefined): boolean => pattern?.test(rest) ?? false;
  const clauses = clausesOf(rest);
  const whole = clauses.join(" ");
  const isAllStops = clauses.length > 0 && clauses.every((clause) => STOP_ALONE.test(clause));
  if (isAllStops || STOP_ALONE.test(whole) || STOP.some(says) || hasLongKeyword(rest)) return "stop";

  const isDoubtful =
    DOUBTFUL.some(says) ||
    TEXTS.some((texts, language) => says(texts) && says(DISPLEASURE[language])) ||
    clauses.some((clause) => STOP_ALONE.test(clause)) ||
    DOUBTFUL_ALONE.test(whole) ||
    KEYWORDS.some((keyword) => isWithinEdits(whole.replaceAll(" ", ""), keyword, 1)) ||
    REFUSING_EMOJI.test(theirs);
  return isDoubtful ? "doubtful" : "other";
}
