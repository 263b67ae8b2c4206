import type { ConsentStanding } from "../../http/routes/consent.js";
import { maskPhone } from "../../platform/phone.js";
import type { ConsentTerms } from "../../stores/terms.js";
import type { Card } from "../../visits/card.js";
import type { ApiError } from "../shared/api.js";
import { approvedBy, hasClockGoneBack, newId, now, pairedDevice } from "./device.js";
import { type Holder, holderIn, maskHolder, namingOf } from "./holder.js";
import { type Change, discard, type Queued, requeue, sendWaiting, submit } from "./queue.js";
import { read, write } from "./storage.js";

const MOST_RECENT = 5;

/** What a staff member is shown of an act, to approve it or to find it again. It never holds a whole number. */
export interface Summary {
  kind: Change["kind"] | "reward" | "look" | "offer" | "rejoin" | "resend" | "discard";
  /** The end of the number or of the member code. Tablets have it saved under this name. */
  phoneEnd?: string;
  stamps?: number;
  smsConsent?: boolean;
}

export interface Undoable extends Summary {
  id: string;
  phoneEnd: string;
  at: string;
}

export interface Outcome extends Summary {
  state: "sent" | "waiting" | "kept";
  error?: ApiError;
  card?: Card;
  holder?: Holder;
  undoable?: Undoable;
  /** They ticked the box, but an earlier opt-out outranks that. */
  mayRejoin?: boolean;
  /** They texted STOP, which only a text of their own can lift. */
  restart?: ConsentStanding["restart"];
  offer?: string;
}

/** An act that awaits approval. It keeps its id however often it is run, so a retry never does it twice. */
export interface Task extends Summary {
  run(sealedPin: string | null): Promise<Omit<Outcome, "kind">>;
}

const recentKey = (): string => `recent.${pairedDevice().storeId}`;

/** Newest first. */
export function recentActs(): Undoable[] {
  return read<Undoable[]>(recentKey()) ?? [];
}

function remember({ id, kind, phoneEnd, stamps, at }: Undoable): Undoable {
  const act = { id, kind, phoneEnd, stamps, at };
  write(recentKey(), [act, ...recentActs().filter((other) => other.id !== id)].slice(0, MOST_RECENT));
  return act;
}

function begin<Whose extends Holder>(
  holder: Whose,
): Whose & { id: string; phoneEnd: string; at: string; hasBadClock: boolean } {
  return {
    ...holder,
    id: newId(),
    phoneEnd: maskHolder(holder),
    at: new Date(now()).toISOString(),
    hasBadClock: hasClockGoneBack(),
  };
}

/** What is on the screen, which the server may have changed by the time that it hears of the yes. */
function termsShown(): ConsentTerms | undefined {
  const { consentWording: wording, capDays } = pairedDevice();
  // A tablet that has not reached the server since an upgrade has no cap to tell.
  return capDays ? { wording, capDays } : undefined;
}

async function wayBack(phone: string, sealedPin: string | null): Promise<Pick<Outcome, "mayRejoin" | "restart">> {
  const post = await approvedBy(sealedPin);
  const { optedOut, restart } = await post<ConsentStanding>("/v1/consent/lookup", { phone });
  return { mayRejoin: optedOut && !restart, restart };
}

export function changeTask(change: Change): Task {
  const run: Task["run"] = async (sealedPin) => {
    const delivery = await submit(change, sealedPin);
    if (change.kind === "undo") {
      write(
        recentKey(),
        recentActs().filter(({ id }) => id !== change.targetId),
      );
    }
    if (change.kind === "undo" || change.kind === "opt-out") return delivery;
    const asksForTexts = change.kind === "visit" && change.smsConsent && delivery.state === "sent";
    // The stamp is safe by now, and must not look as if it had failed.
    const way = asksForTexts && change.phone ? await wayBack(change.phone, sealedPin).catch(() => ({})) : {};
    return { ...delivery, holder: holderIn(change), undoable: remember(change), ...way };
  };
  return { ...change, run };
}

export function stampTask(holder: Holder, stamps: number, smsConsent: boolean): Task {
  return changeTask({
    ...begin(holder),
    kind: "visit",
    stamps,
    smsConsent,
    consentTerms: smsConsent ? termsShown() : undefined,
  });
}

export function paperTask(holder: Holder, stamps: number): Task {
  return changeTask({ ...begin(holder), kind: "paper", stamps });
}

export function optOutTask(phone: string): Task {
  return changeTask({ ...begin({ phone }), kind: "opt-out" });
}

export function undoTask({ id: targetId, kind, phoneEnd }: Undoable): Task {
  const at = new Date(now()).toISOString();
  return changeTask({ id: `undo-${targetId}`, kind: "undo", targetId, ofVisit: kind === "visit", phoneEnd, at });
}

export function lookTask(holder: Holder, asksForTexts: boolean): Task {
  const run: Task["run"] = async (sealedPin) => {
    const post = await approvedBy(sealedPin);
    const { card } = await post<{ card: Card }>("/v1/cards/lookup", namingOf(holder));
    return {
      state: "sent",
      card,
      holder,
      ...(asksForTexts && holder.phone && (await wayBack(holder.phone, sealedPin))),
    };
  };
  return { kind: "look", phoneEnd: maskHolder(holder), run };
}

/** Only the server knows whether a reward is still there, so this is never queued. */
export function rewardTask(holder: Holder, { rewardsRedeemed }: Card): Task {
  const act = { ...begin(holder), kind: "reward" } as const;
  const run: Task["run"] = async (sealedPin) => {
    const post = await approvedBy(sealedPin);
    const { card } = await post<{ card: Card }>("/v1/cards/redeem", { id: act.id, ...holder, rewardsRedeemed });
    return { state: "sent", card, holder, undoable: remember(act) };
  };
  return { ...act, run };
}

export function offerTask(code: string): Task {
  const id = newId();
  const run: Task["run"] = async (sealedPin) => {
    const post = await approvedBy(sealedPin);
    const { description } = await post<{ description: string }>("/v1/offers/redeem", { id, code });
    return { state: "sent", offer: description };
  };
  return { kind: "offer", run };
}

/** Never queued: arriving late, it could lift an opt-out that was made after it. */
export function rejoinTask(phone: string, card?: Card): Task {
  const consentTerms = termsShown();
  const run: Task["run"] = async (sealedPin) => {
    const { restart } = await wayBack(phone, sealedPin);
    if (restart) return { state: "sent", card, holder: { phone }, restart };
    const post = await approvedBy(sealedPin);
    await post("/v1/consent/rejoin", { phone, consentTerms });
    return { state: "sent", card, holder: { phone } };
  };
  return { kind: "rejoin", phoneEnd: maskPhone(phone), run };
}

/** The PIN is checked first, so that a wrong one leaves them all as they were. */
export function resendTask(changes: Queued[]): Task {
  const run: Task["run"] = async (sealedPin) => {
    await approvedBy(sealedPin);
    requeue(changes, sealedPin);
    void sendWaiting();
    return { state: "sent" };
  };
  return { kind: "resend", run };
}

export function discardTask({ id, phoneEnd }: Queued): Task {
  const run: Task["run"] = async (sealedPin) => {
    await approvedBy(sealedPin);
    discard(id);
    return { state: "sent" };
  };
  return { kind: "discard", phoneEnd, run };
}
