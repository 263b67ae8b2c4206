/**
 * What one language's replies say, as sources of regular expressions. They are matched against `plainWords`:
 * lower case, no accents or apostrophes, single spaces, and " , " wherever a clause ends.
 * Every gap is bounded and no repetition holds another, so the time to read grows only with the length.
 */
export interface Phrases {
  /** Whether a phrase must begin and end with a whole word. */
  hasSpaces: boolean;
  /** Words that change nothing, and so may stand beside a phrase of `stopAlone`, `doubtfulAlone`, `start` or `help`. */
  courtesies: string[];
  /** Everyday uses of the words below. They are struck out before the rest is read. */
  everyday: string[];
  /** A clear request, anywhere in a reply. */
  stop: string[];
  /** A clear request as the whole reply, and a doubtful one as a clause of it. */
  stopAlone: string[];
  /** May be a request, anywhere in a reply. These are wide on purpose: they catch what `stop` did not foresee. */
  doubtful: string[];
  doubtfulAlone: string[];
  /** Our texts, and the sending of them. With a word of `displeasure` in the same reply, it is doubtful. */
  texts: string;
  displeasure: string;
  /** Only a plain request lifts an opt-out. "Yes" may be the answer to anything. */
  start: string[];
  help: string[];
  /** Keywords that people misspell. */
  keywords: string[];
}

/** Up to so many words of the same clause, with the spaces on both sides. */
export function gap(words: number): string {
  return `( \\w+){0,${words}} `;
}

/** Up to so many characters of the same clause, in a script that has no spaces. */
export function span(characters: number): string {
  return `[^,]{0,${characters}}`;
}
