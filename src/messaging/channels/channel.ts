import type { Message } from "../../generated/prisma/client.js";
import type { App } from "../../platform/app.js";
import type { Db } from "../../platform/database/sql.js";
import type { Store } from "../../stores/store.js";
import type { Finding } from "./findings.js";

// All that the rest of the service knows of a way to reach customers. A channel decides nothing about who is texted or
// when, and imports nothing from the claim or the inbox; its routes and commands may.

/** What a failure says about the text, the number and the account. */
export type FaultKind =
  /** The person has opted out with the carrier or the provider. */
  | "opted-out"
  | "bad-number"
  /** Suppress the number if it keeps happening. */
  | "not-reached"
  /** Nothing will go until the owner mends it. */
  | "account"
  | "this-text"
  /** Certainly not sent, and worth another try. */
  | "busy"
  /** It may have been sent. */
  | "no-answer";

export interface Fault {
  kind: FaultKind;
  /** The provider's own. */
  code: number | null;
  reason: string;
  /** An account's fault that can be true of one country's numbers alone. */
  isByDestination?: boolean;
}

export type Stage = "accepted" | "sent" | "delivered";

/** The provider's word on a text. `sid` is its id there, and is null if it never took the text. */
export type Report = { sid: string; stage: Stage; fault?: undefined } | { sid: string | null; fault: Fault };

/** A text that this worker alone may hand to the provider, once. */
export interface Outgoing {
  id: string;
  kind: string;
  address: string;
  body: string;
  /** With this it goes as an answer, which is free, and which the provider cannot recognise a second time. */
  answerToken?: string;
  /** It must not arrive after this time. */
  until: number;
}

export interface Inbound {
  sid: string;
  from: string;
  body: string;
  at: number;
  /** The provider has read it as an opt-out. */
  isOptOut?: boolean;
  /** The provider says that it has answered it. */
  isAnswered?: boolean;
}

/** Something that a person did in a chat app. */
export interface ChatEvent {
  id: string;
  address: string;
  /** By the provider's clock. */
  at: number;
  answerToken?: string;
  act:
    | { type: "added" | "blocked" }
    | { type: "agreed"; invitationId: string }
    /** A sticker or a picture has no body. */
    | { type: "wrote"; body: string | null };
  findName(): Promise<string | null>;
}

/** How someone stops the texts: by replying, by a link in each, or by blocking the shop in their app. */
export type WayOut = "reply" | "link" | "block";

export interface Restart {
  keyword: string;
  /** Null if it cannot be told just now. */
  to: string | null;
}

export interface Rate {
  /** Equal for the stores that share the limit. */
  shareKey: string;
  unitsPerMinute: number;
}

export interface Channel {
  /** As it is stored with a message. */
  name: string;
  /** As people know it. */
  provider: string;
  /** What its budget counts. */
  unit: "segments" | "messages";
  /** Whether the provider drops a second call with the same text's id. */
  isRetrySafe: boolean;
  /** Whether people type their addresses, which may then be a stranger's and are confirmed before any promotion. */
  hasTypedAddresses?: boolean;

  isSetUp(store: Store): boolean;
  owns(address: string): boolean;
  /** What a body takes from the budget. */
  unitsOf(body: string): number;
  /** In units. */
  monthlyBudget(store: Store): number | null;
  /** In the currency's minor unit. */
  unitCost(store: Store): number | null;
  /** Of a store that is set up. */
  rate(store: Store): Rate;
  /** With no address, for a customer in the store's own country. */
  wayOut(store: Store, address: string | null): WayOut;
  /** Those that text from the same sender, this one included. To a customer they are one. */
  storesSharingSender(db: Db, store: Store): Promise<string[]>;

  /** Loads what sending needs, so that it does not eat into a text's time. */
  prepare(): Promise<unknown>;
  /** A failure is reported, never thrown. */
  send(app: App, store: Store, text: Outgoing): Promise<Report>;
  kindOfCode(code: number): FaultKind;
  /** Null if there is no news, which proves nothing. Without this, a text's first report is its last. */
  lookUp?(app: App, store: Store, message: Message): Promise<Report | null>;
  /** Oldest first. Without this, replies come by webhook alone. */
  fetchReplies?(app: App, store: Store, since: number): Promise<Inbound[] | Fault>;
  /** Whether the provider answers this reply by itself. */
  answersItself?(store: Store, body: string): boolean;
  /** What someone must send before the provider lets texts reach them again. Null if it does not block them. */
  restartFor?(app: App, store: Store, address: string): Promise<Restart | null>;
  /** Where the owner's test goes, if not to `ownerPhone`. It throws a refusal if that is not known. */
  ownerAddress?(store: Store): string;

  /** The doctor's checks of the account and the sender, whether or not they are set up. */
  examine(app: App, store: Store): Promise<Finding[]>;
  /** Sets right, at the provider, what a finding with this code found. */
  fix?(app: App, store: Store, code: string): Promise<void>;
}

export function describeFault({ provider }: Channel, { reason, code }: Fault): string {
  return code === null ? reason : `${reason} (${provider} error ${code})`;
}
