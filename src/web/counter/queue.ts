import type { Problem } from "../../http/problems.js";
import type { ConsentTerms } from "../../stores/terms.js";
import type { Card } from "../../visits/card.js";
import { ApiError } from "../shared/api.js";
import { approvedBy, checkIn, isFinalRefusal, isReachable, type Post, savedDevice } from "./device.js";
import { type Holder, namingOf } from "./holder.js";
import { read, readAll, write } from "./storage.js";

/** How long a cashier waits for the card before hearing that the stamp is safe on the tablet. */
const PATIENCE_MS = 2000;

/** The server takes visits from years ago, so only the tablet can tell that its clock went back. */
const BAD_CLOCK: Problem = {
  type: "about:blank",
  title: "Bad Request",
  status: 400,
  detail: "The tablet's clock had gone back.",
  code: "bad-clock",
};

/** Something done at the counter that can wait for the server. Its id makes it safe to send twice. */
export type Change = { id: string; phoneEnd: string; at: string; hasBadClock?: boolean } & (
  | ({ kind: "visit"; stamps: number; smsConsent: boolean; consentTerms?: ConsentTerms } & Holder)
  | ({ kind: "paper"; stamps: number } & Holder)
  | { kind: "opt-out"; phone: string }
  | { kind: "undo"; targetId: string; ofVisit: boolean }
);

export type Queued = Change & {
  storeId: string;
  place: number;
  /** The tablet's own clock when it was queued. */
  tabletTime: number;
  sealedPin: string | null;
  /** Set once the server has refused it. It then stays until somebody puts it right. */
  problem?: Problem;
};

export type Delivery = { state: "sent"; card?: Card } | { state: "waiting" } | { state: "kept"; error: ApiError };

// A key for each change, so that two open tabs cannot overwrite each other's.
const keyOf = (id: string): string => `queue.${id}`;

/** Oldest first. What was queued for another store waits until the tablet is paired with that store again. */
export function queued(): Queued[] {
  const storeId = savedDevice()?.storeId;
  return readAll<Queued>(keyOf(""))
    .filter((change) => change.storeId === storeId)
    .sort((a, b) => a.place - b.place);
}

const nextPlace = (): number => (queued().at(-1)?.place ?? 0) + 1;

/** Takes in what was queued at another address, in its order. */
export function adopt(changes: Queued[]): void {
  const first = nextPlace();
  for (const [index, change] of changes.entries()) {
    if (!read(keyOf(change.id))) write(keyOf(change.id), { ...change, place: first + index });
  }
}

/** Puts refused changes back in line, under a new PIN. */
export function requeue(changes: Queued[], sealedPin: string | null): void {
  for (const change of changes) write(keyOf(change.id), { ...change, sealedPin, problem: undefined });
}

export function discard(id: string): void {
  write(keyOf(id), null);
}

async function postUndo(post: Post, targetId: string, ofVisit: boolean): Promise<{ card?: Card }> {
  const path = `${ofVisit ? "/v1/visits" : "/v1/cards/changes"}/${targetId}/undo`;
  const reply = await post<{ card: Card }>(path, { reason: "Undone at the counter" }).catch((error: unknown) => {
    // It never reached the server, so the tablet's copy is all there is to undo.
    if (isFinalRefusal(error) && error.status === 404) return {};
    throw error;
  });
  discard(targetId);
  return reply;
}

async function send(change: Queued): Promise<Card | undefined> {
  const post = await approvedBy(change.sealedPin);
  if (change.kind === "undo") return (await postUndo(post, change.targetId, change.ofVisit)).card;
  const { id, at } = change;
  // An opt-out must go whatever the clock says.
  if (change.kind === "opt-out")
    return post<undefined>("/v1/consent/opt-out", { phone: change.phone, at: change.hasBadClock ? null : at });
  if (change.hasBadClock) throw new ApiError(BAD_CLOCK.status, BAD_CLOCK);
  const { stamps } = change;
  const reply = await (change.kind === "paper"
    ? post<{ card: Card }>("/v1/cards/opening-balance", { id, ...namingOf(change), at, stamps })
    : post<{ card: Card }>("/v1/visits", {
        id,
        ...namingOf(change),
        at,
        stamps,
        smsConsent: change.smsConsent,
        consentTerms: change.consentTerms,
      }));
  return reply.card;
}

async function deliverNow(id: string): Promise<Delivery> {
  const change = read<Queued>(keyOf(id));
  if (!change) return { state: "sent" };
  if (change.problem) return { state: "kept", error: new ApiError(change.problem.status, change.problem) };
  try {
    const card = await send(change);
    discard(id);
    return { state: "sent", card };
  } catch (error) {
    void checkIn();
    if (!isFinalRefusal(error)) return { state: "waiting" };
    if (read(keyOf(id))) write(keyOf(id), { ...change, sealedPin: null, problem: error.problem });
    return { state: "kept", error };
  }
}

let lastDelivery: Promise<unknown> = Promise.resolve();

/** One at a time, so that an undo cannot overtake its visit. */
function deliver(id: string): Promise<Delivery> {
  const delivery = lastDelivery.then(() => deliverNow(id));
  lastDelivery = delivery.catch(() => undefined);
  return delivery;
}

/**
 * Saves a change on the tablet, and only then sends it. A wrong PIN is thrown if the server says so in time,
 * and the queue is then as it was before.
 */
export async function submit(change: Change, sealedPin: string | null): Promise<Delivery> {
  const before = read<Queued>(keyOf(change.id));
  const place = before?.place ?? nextPlace();
  const tabletTime = before?.tabletTime ?? Date.now();
  write(keyOf(change.id), {
    ...change,
    storeId: savedDevice()?.storeId,
    place,
    tabletTime,
    sealedPin,
    problem: undefined,
  });
  if (!isReachable()) return { state: "waiting" };
  const patience = new Promise<Delivery>((resolve) => setTimeout(resolve, PATIENCE_MS, { state: "waiting" }));
  const delivery = await Promise.race([deliver(change.id), patience]);
  if (delivery.state === "kept" && delivery.error.problem?.code === "wrong-pin") {
    write(keyOf(change.id), before);
    throw delivery.error;
  }
  return delivery;
}

export async function sendWaiting(): Promise<void> {
  for (const { id, problem } of queued()) {
    if (!isReachable() || (!problem && (await deliver(id)).state === "waiting")) return;
  }
}
