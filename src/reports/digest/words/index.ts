import type { Language } from "../../../stores/settings.js";
import { ENGLISH } from "./en.js";
import { JAPANESE } from "./ja.js";
import type { DigestWords } from "./words.js";
import { CHINESE } from "./zh-tw.js";

/** The Chinese and Japanese are model-written. */
export const DIGEST_WORDS: Record<Language, DigestWords> = { en: ENGLISH, "zh-TW": CHINESE, ja: JAPANESE };
