import type { Store } from "../../stores/store.js";

/** What the doctor looks at, in the order in which it reports. */
export const CHECKS = [
  "demo",
  "credentials",
  "sender",
  "replies",
  "public-url",
  "opt-out",
  "budget",
  "alerts",
  "country",
  "paused",
] as const;

export interface Finding {
  id: (typeof CHECKS)[number];
  status: "ok" | "advice" | "blocks";
  code: string;
  subject: string;
  message: string;
  /** Whether the channel's `fix` can set it right. */
  canFix?: boolean;
}

type Maker<Code> = (id: Finding["id"], code: Code, subject?: string) => Finding;

/** Makes findings from a table of their messages, in which a % stands for the subject. */
export function findingsFrom<Code extends string>(
  messages: Record<Code, string>,
): Record<Finding["status"], Maker<Code>> {
  const maker =
    (status: Finding["status"]): Maker<Code> =>
    (id, code, subject = "") => ({ id, status, code, subject, message: messages[code].replace("%", () => subject) });
  return { ok: maker("ok"), advice: maker("advice"), blocks: maker("blocks") };
}

/** What a channel's public route answers, to show that an address leads to this very store. */
export function markOf({ row }: Store): string {
  return row.createdAt.toISOString();
}

export function leadsToStore(url: string, store: Store): Promise<boolean> {
  return fetch(url, { signal: AbortSignal.timeout(5000) }).then(
    async (response) => (await response.text()) === markOf(store),
    () => false,
  );
}
