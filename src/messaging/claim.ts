import { randomUUID } from "node:crypto";
import { hasOptedOut } from "../customers/consent/opt-outs.js";
import type { CustomerFacts } from "../forecast/facts.js";
import type { Offer, Prisma } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { MINUTE } from "../platform/clock.js";
import { type Db, insertRows, retryingRaces } from "../platform/database/sql.js";
import { lockStore, type Store } from "../stores/store.js";
import { Allowance } from "./budget.js";
import { canOptOut } from "./compose.js";
import { type NewMessage, recordMessages } from "./outbox.js";
import type { Reason } from "./reasons.js";

// The one way out. Every text, of any kind, is claimed here before it is handed to the provider: its last checks,
// its share of the budget and its record are all one transaction.

/** A customer, or with no id the store's owner. */
export interface Addressee extends Pick<CustomerFacts, "phone" | "consent" | "failedTexts"> {
  id: number | null;
}

/** Enough of a text to record that it did not go. */
export interface Considered {
  /** A campaign's name, a notice's, or "test". */
  kind: string;
  isPromotion: boolean;
  to: Addressee;
  at: number;
  /** Of the row that a notice has had since it was queued. */
  queuedId?: string;
  /** If it is dropped, no campaign considers the customer again before this time. */
  retryAt?: number;
}

export interface Text extends Considered {
  body: string;
  segments: number;
  /** It must not arrive after this time. */
  until: number;
  /** It passes the same checks as the rest, or the two groups would not be alike, but it is only recorded. */
  isHeldOut?: boolean;
  baseline?: Prisma.InputJsonObject;
  offer?: Pick<Offer, "code" | "description" | "cost" | "lastDay"> | null;
}

/** A text that this worker alone may hand to the provider, once. */
export interface Outgoing extends Pick<Text, "body" | "until"> {
  id: string;
  phone: string;
}

export const MOST_FAILED_TEXTS = 3;
/** Well past the time-out of a call to the provider. A text still `sending` by then has lost its worker. */
const CLAIM_LASTS = 2 * MINUTE;

export async function ownerAt(db: Db, store: Store, phone: string): Promise<Addressee> {
  return { id: null, phone, consent: (await hasOptedOut(db, store, phone)) ? "withdrawn" : "given", failedTexts: 0 };
}

/** What keeps any text at all from someone. */
export function whyUntextable(store: Store, to: Addressee): Reason | null {
  if (to.consent !== "given") return to.consent === "none" ? "no-consent" : "opted-out";
  if (!to.phone) return "no-phone";
  if (to.failedTexts >= MOST_FAILED_TEXTS) return "unreachable";
  return to.id !== null && store.row.live && !canOptOut(store, to.phone) ? "no-way-out" : null;
}

/** The texts that one transaction claims or drops for a store. */
export class Claims {
  readonly outgoing: Outgoing[] = [];
  /** Set when the sender's rate leaves no room for the next text, which stays due. */
  isRateSpent = false;
  private readonly added: NewMessage[] = [];
  private readonly dequeued = new Map<string, Partial<NewMessage>>();
  private readonly offers: Prisma.OfferCreateManyInput[] = [];

  constructor(
    readonly tx: Db,
    readonly store: Store,
    readonly now: number,
    /** Null while texts are only previews, which are free. */
    private readonly allowance: Allowance | null,
  ) {}

  whyBarred({ to, segments }: Text): Reason | null {
    return whyUntextable(this.store, to) ?? (this.allowance?.isInBudget(segments) === false ? "over-budget" : null);
  }

  drop(text: Considered, reason: Reason): void {
    const retryAt = text.retryAt === undefined ? null : new Date(text.retryAt);
    this.record(text, { status: "dropped", reason, dueAt: null, retryAt });
  }

  claim(text: Text): void {
    const barred = this.whyBarred(text);
    if (barred) {
      this.drop(text, barred);
      return;
    }
    const { allowance, store } = this;
    const { to, body, segments, until, baseline, offer } = text;
    // The owner is waiting for a test, and there are few of them.
    this.isRateSpent = text.kind !== "test" && allowance?.isInRate(segments) === false;
    if (this.isRateSpent) return;

    const content = { phone: to.phone, body, segments, baseline, live: allowance !== null, at: new Date(text.at) };
    if (!allowance || text.isHeldOut) {
      this.record(text, { ...content, status: text.isHeldOut ? "held_out" : "preview", dueAt: null });
      return;
    }
    const id = this.record(text, { ...content, status: "sending", dueAt: new Date(this.now + CLAIM_LASTS) });
    allowance.take(segments);
    this.outgoing.push({ id, body, until, phone: to.phone ?? "" });
    if (offer && to.id !== null) this.offers.push({ ...offer, storeId: store.id, customerId: to.id, messageId: id });
  }

  async save(): Promise<void> {
    const { tx } = this;
    await recordMessages(tx, this.added);
    for (const [id, data] of this.dequeued) await tx.message.update({ where: { id }, data, select: { id: true } });
    await insertRows(tx, "Offer", this.offers);
    await this.allowance?.save(tx);
  }

  private record(text: Considered, fate: Partial<NewMessage> & Pick<NewMessage, "status">): string {
    const { kind, isPromotion, to, at, queuedId } = text;
    const id = queuedId ?? randomUUID();
    const about = { id, storeId: this.store.id, customerId: to.id, phone: to.phone, kind, marketing: isPromotion };
    if (queuedId) this.dequeued.set(id, fate);
    else this.added.push({ ...about, live: this.allowance !== null, at: new Date(at), ...fate });
    return id;
  }
}

/**
 * Runs `choose` with the store and its allowance locked, so that two workers take turns and a pause is never missed.
 * During a pause it claims nothing. The owner's test alone goes then, and before the store is live.
 */
export function claimTexts(
  app: App,
  storeId: string,
  choose: (claims: Claims) => Promise<void>,
  { isTest = false }: { isTest?: boolean } = {},
): Promise<Claims> {
  return retryingRaces(() =>
    app.db.$transaction(async (tx) => {
      const store = await lockStore(app, tx, storeId);
      const now = app.clock.now();
      const allowance = store.row.live || isTest ? await Allowance.lock(tx, store, now) : null;
      const claims = new Claims(tx, store, now, allowance);
      if (store.row.pausedReason === null || isTest) await choose(claims);
      await claims.save();
      return claims;
    }),
  );
}
