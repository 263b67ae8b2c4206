import type { Message } from "../generated/prisma/client.js";
import type { App } from "../platform/app.js";
import { MINUTE } from "../platform/clock.js";
import { type Db, retryingRaces } from "../platform/database/sql.js";
import { lockStore, type Store } from "../stores/store.js";
import { Allowance } from "./budget.js";

/** A text that this worker alone may hand to Twilio, once. */
export interface Outgoing extends Pick<Message, "id" | "body"> {
  phone: string;
  /** It must not arrive after this time. */
  until: number;
}

/** One transaction's turn at sending for a store. */
export interface Turn {
  tx: Db;
  store: Store;
  now: number;
  allowance: Allowance;
  outgoing: Outgoing[];
  /** Set when the sender's rate leaves no room for the next text. */
  isRateSpent: boolean;
}

/** Well past the time-out of a call to Twilio. A text still `sending` by then has lost its worker. */
export const CLAIM_LASTS = 2 * MINUTE;

/** Takes the text's segments from the allowance, and gives the row's fields that say where it goes. */
export function claimText(turn: Turn, text: Outgoing, segments: number): Pick<Message, "status" | "dueAt"> {
  if (!turn.store.row.live) return { status: "preview", dueAt: null };
  turn.allowance.take(segments);
  turn.outgoing.push(text);
  return { status: "sending", dueAt: new Date(turn.now + CLAIM_LASTS) };
}

/**
 * Runs `claim` with the store and its allowance held, so that two workers take turns and a pause is never missed.
 * Null while the store is paused.
 */
export function takeTurn(app: App, storeId: string, claim: (turn: Turn) => Promise<void>): Promise<Turn | null> {
  return retryingRaces(() =>
    app.db.$transaction(async (tx) => {
      const store = await lockStore(app, tx, storeId);
      if (store.row.pausedReason !== null) return null;
      const now = app.clock.now();
      const allowance = store.row.live ? await Allowance.hold(tx, store, now) : Allowance.unlimited();
      const turn: Turn = { tx, store, now, allowance, outgoing: [], isRateSpent: false };
      await claim(turn);
      await allowance.save(tx);
      return turn;
    }),
  );
}
