import { randomUUID } from "node:crypto";
import type { Offer, Prisma } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { MINUTE } from "../platform/clock.js";
import { type Db, insertRows, retryingRaces } from "../platform/database/sql.js";
import { lockStore, type Store } from "../stores/store.js";
import { type Addressee, whyNoPromotion, whyUntextable } from "./addressee.js";
import { type Allowance, lockAllowances } from "./budget.js";
import type { Channel, Outgoing } from "./channels/channel.js";
import { type NewMessage, recordMessages } from "./outbox.js";
import type { Reason } from "./reasons.js";

// The one way out. Every text, of any kind, is claimed here before it is handed to the provider: its last checks,
// its share of the budget and its record are all one transaction.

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
  /** In its channel's units. */
  segments: number;
  /** It must not arrive after this time. */
  until: number;
  /** It passes the same checks as the rest, or the two groups would not be alike, but it is only recorded. */
  isHeldOut?: boolean;
  answerToken?: string;
  baseline?: Prisma.InputJsonObject;
  offer?: Pick<Offer, "code" | "description" | "cost" | "lastDay"> | null;
}

/** Well past the time-out of a call to the provider. A text still `sending` by then has lost its worker. */
const CLAIM_LASTS = 2 * MINUTE;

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
    /** One for each channel that is set up. Null while texts are only previews, which are free. */
    private readonly allowances: Map<Channel, Allowance> | null,
  ) {}

  whyBarred({ to, segments, isPromotion }: Text): Reason | null {
    const barred = (isPromotion ? whyNoPromotion : whyUntextable)(this.store, to);
    if (barred || !this.allowances) return barred;
    const allowance = this.allowances.get(to.channel);
    if (!allowance) return "no-sender";
    return allowance.isInBudget(segments) ? null : "over-budget";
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
    const { store } = this;
    const { kind, to, body, segments, until, baseline, offer, answerToken } = text;
    const allowance = this.allowances?.get(to.channel);
    // The owner is waiting for a test, and there are few of them.
    this.isRateSpent = text.kind !== "test" && allowance?.isInRate(segments) === false;
    if (this.isRateSpent) return;

    const content = {
      address: to.address,
      channel: to.channel.name,
      body,
      segments,
      baseline,
      live: this.allowances !== null,
      at: new Date(text.at),
    };
    if (!allowance || text.isHeldOut) {
      this.record(text, { ...content, status: text.isHeldOut ? "held_out" : "preview", dueAt: null });
      return;
    }
    const id = this.record(text, { ...content, status: "sending", dueAt: new Date(this.now + CLAIM_LASTS) });
    allowance.take(segments);
    this.outgoing.push({ id, kind, body, until, answerToken, address: to.address ?? "" });
    if (offer && to.id !== null) this.offers.push({ ...offer, storeId: store.id, customerId: to.id, messageId: id });
  }

  async save(): Promise<void> {
    const { tx } = this;
    await recordMessages(tx, this.added);
    for (const [id, data] of this.dequeued) await tx.message.update({ where: { id }, data, select: { id: true } });
    await insertRows(tx, "Offer", this.offers);
    for (const allowance of this.allowances?.values() ?? []) await allowance.save(tx);
  }

  private record(text: Considered, fate: Partial<NewMessage> & Pick<NewMessage, "status">): string {
    const { kind, isPromotion, to, at, queuedId } = text;
    const id = queuedId ?? randomUUID();
    const about = {
      id,
      storeId: this.store.id,
      customerId: to.id,
      address: to.address,
      channel: to.channel.name,
      kind,
      marketing: isPromotion,
    };
    if (queuedId) this.dequeued.set(id, { ...fate, answerToken: null });
    else this.added.push({ ...about, live: this.allowances !== null, at: new Date(at), ...fate });
    return id;
  }
}

/**
 * Runs `choose` with the store and its allowances locked, so that two workers take turns and a pause is never missed.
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
      const allowances = store.row.live || isTest ? await lockAllowances(tx, store, now) : null;
      const claims = new Claims(tx, store, now, allowances);
      if (store.row.pausedReason === null || isTest) await choose(claims);
      await claims.save();
      return claims;
    }),
  );
}
