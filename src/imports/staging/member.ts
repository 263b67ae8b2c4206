/** A customer of the store, or one to be, as the file describes them so far. */
export interface Member {
  /** Null until they are stored. */
  id: number | null;
  code: string | null;
  phone: string | null;
  name: string | null;
  /** Whether the store had them before this import. */
  isKnown: boolean;
  /** They ended their membership, and an old yes in a file does not outlast that. */
  hasLeft: boolean;
  /** Their consent once ended, or they had another number or code, so a yes with no number may be an old one. */
  needsNumber: boolean;
  /** They had no number until this file gave one. */
  gainsPhone: boolean;
  /** Whether the file has named them yet. */
  isSeen: boolean;
  /** The latest answer in the named consent column. */
  consent: boolean | null;
  /** It starts at the last import that said no, so that an older file does not bring back a yes. */
  answeredAt: number;
  /** The span of their rows so far, in minutes since 1970. */
  firstMinute: number;
  lastMinute: number;
}

export type Stored = Pick<Member, "id" | "code" | "phone" | "name" | "hasLeft" | "needsNumber" | "answeredAt">;

export const NEWCOMER: Stored = {
  id: null,
  code: null,
  phone: null,
  name: null,
  hasLeft: false,
  needsNumber: false,
  answeredAt: 0,
};

export function memberOf({ id, code, phone, name, hasLeft, needsNumber, answeredAt }: Stored): Member {
  return {
    id,
    code,
    phone,
    name,
    isKnown: id !== null,
    hasLeft,
    needsNumber,
    gainsPhone: false,
    isSeen: false,
    consent: null,
    answeredAt,
    firstMinute: 0,
    lastMinute: 0,
  };
}
