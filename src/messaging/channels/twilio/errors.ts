import { LostSecret } from "../../../platform/secrets/sealed-fields.js";
import type { Fault, FaultKind } from "../channel.js";
import { neverLeft } from "../never-left.js";

export const OPTED_OUT = 21610;

/** These can be true of one country's numbers alone. */
const BY_DESTINATION = [21408, 21606, 21657, 21659, 21703, 30032, 30034];

const KNOWN: Record<number, [FaultKind, string]> = {
  [OPTED_OUT]: ["opted-out", "The customer has opted out with Twilio."],
  21211: ["bad-number", "The number is not valid."],
  21614: ["bad-number", "The number is not a mobile."],
  21635: ["bad-number", "The number is a landline."],
  30006: ["bad-number", "The number is a landline."],
  30003: ["not-reached", "The phone could not be reached."],
  30004: ["not-reached", "The phone blocks these texts."],
  30005: ["not-reached", "The carrier does not know the phone."],
  20003: ["account", "Twilio refused the account SID, the auth token or the API key."],
  20005: ["account", "The Twilio account is not active."],
  20404: ["account", "Twilio does not know the account or the messaging service."],
  21212: ["account", "The sender is not a valid number or name."],
  21606: ["account", "The sender is not a number of this Twilio account that can text."],
  21608: ["account", "A Twilio account on trial, or with no approved profile, can text only verified numbers."],
  21408: ["account", "Texts to a customer's country are switched off in Twilio's geo permissions."],
  21657: ["account", "The sender's name is not accepted in a customer's country."],
  21659: ["account", "The sender is not a Twilio number, or is a short code of another country."],
  21660: ["account", "The sender does not belong to this Twilio account."],
  21661: ["account", "The sender cannot send texts."],
  21701: ["account", "The messaging service does not exist."],
  21703: ["account", "The messaging service has no sender for a customer's country."],
  21704: ["account", "The messaging service has no sender."],
  21705: ["account", "The messaging service's SID is not valid."],
  30002: ["account", "The Twilio account is suspended."],
  30032: ["account", "The toll-free number is not verified."],
  30033: ["account", "The A2P 10DLC campaign is suspended."],
  30037: ["account", "Sending is switched off for the Twilio account."],
  30034: ["account", "The number is not registered for A2P 10DLC."],
  21612: ["this-text", "The sender cannot text this number."],
  21617: ["this-text", "The text is too long."],
  30007: ["this-text", "The carrier filtered the text."],
  30008: ["this-text", "The carrier gave no reason."],
  30450: ["this-text", "Twilio's fraud guard blocked the text."],
  20429: ["busy", "Twilio had too many requests at once."],
  21611: ["busy", "The sender's queue was full."],
  30001: ["busy", "The sender's queue was full."],
  21702: ["busy", "The messaging service could not take the text."],
  30022: ["busy", "The carrier's rate for A2P 10DLC was exceeded."],
  30023: ["busy", "The day's limit for A2P 10DLC was reached."],
  30027: ["busy", "T-Mobile's limit for the day was reached."],
  30035: ["busy", "The number is still being registered with the carriers."],
  30036: ["busy", "The text expired in Twilio's queue."],
};

export class RepliesDiscarded extends Error {
  override message = "The messaging service discards replies, so a request to stop would not be seen.";
}

/** Twilio changes its codes, so an unknown one fails only its own text. A run of them pauses the store. */
export function faultOfCode(code: number | null): Fault {
  const [kind, reason] = KNOWN[code ?? 0] ?? ["this-text", "Twilio could not deliver the text."];
  return { kind, code, reason, isByDestination: BY_DESTINATION.includes(code ?? 0) };
}

/** Reads only the status and the code of what the SDK threw; the rest can hold the credentials. */
export function faultOfError(error: unknown): Fault {
  if (error instanceof LostSecret) return { kind: "account", code: null, reason: error.message };
  if (error instanceof RepliesDiscarded) return { kind: "account", code: null, reason: error.message };
  const { status, code } = error as { status?: number; code?: number | string };
  if (neverLeft(error)) {
    return { kind: "busy", code: null, reason: "Twilio could not be reached." };
  }
  if (status === undefined || status < 400 || status >= 500) {
    return { kind: "no-answer", code: null, reason: "Twilio gave no clear answer." };
  }
  if (typeof code === "number" && KNOWN[code]) return faultOfCode(code);
  if (status === 429) return faultOfCode(20429);
  return faultOfCode(status === 401 ? 20003 : Number(code) || null);
}
