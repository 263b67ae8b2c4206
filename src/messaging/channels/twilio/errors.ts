import { LostSecret } from "../../../platform/secrets/sealed-fields.js";
import type { Fault, FaultKind } from "../channel.js";

/** These can be true of one country's numbers alone. */
const BY_DESTINATION = [21408, 21606, 30032, 30034];

const KNOWN: Record<number, [FaultKind, string]> = {
  21610: ["opted-out", "The customer has opted out with Twilio."],
  21211: ["bad-number", "The number is not valid."],
  21614: ["bad-number", "The number is not a mobile."],
  30006: ["bad-number", "The number is a landline."],
  30003: ["not-reached", "The phone could not be reached."],
  30004: ["not-reached", "The phone blocks these texts."],
  30005: ["not-reached", "The carrier does not know the phone."],
  20003: ["account", "Twilio refused the account SID or the auth token."],
  20404: ["account", "Twilio does not know the account or the messaging service."],
  21212: ["account", "The sender is not a valid number or name."],
  21606: ["account", "The sender is not a number of this Twilio account that can text."],
  21608: ["account", "A Twilio trial account can text only verified numbers."],
  21408: ["account", "Texts to a customer's country are switched off in Twilio's geo permissions."],
  30002: ["account", "The Twilio account is suspended."],
  30032: ["account", "The toll-free number is not verified."],
  30034: ["account", "The number is not registered for A2P 10DLC."],
  21612: ["this-text", "The sender cannot text this number."],
  21617: ["this-text", "The text is too long."],
  30007: ["this-text", "The carrier filtered the text."],
  30008: ["this-text", "The carrier gave no reason."],
  30450: ["this-text", "Twilio's fraud guard blocked the text."],
  20429: ["busy", "Twilio had too many requests at once."],
  21611: ["busy", "The sender's queue was full."],
  30001: ["busy", "The sender's queue was full."],
  30036: ["busy", "The text expired in Twilio's queue."],
};

/** These mean that no connection was made. */
const NEVER_CONNECTED = ["ECONNREFUSED", "ENOTFOUND", "EAI_AGAIN"];

/** Twilio changes its codes, so an unknown one fails only its own text. */
export function faultOfCode(code: number | null): Fault {
  const [kind, reason] = KNOWN[code ?? 0] ?? ["this-text", "Twilio could not deliver the text."];
  return { kind, code, reason, isByDestination: BY_DESTINATION.includes(code ?? 0) };
}

/** Reads only the status and the code of what the SDK threw; the rest can hold the credentials. */
export function faultOfError(error: unknown): Fault {
  if (error instanceof LostSecret) return { kind: "account", code: null, reason: error.message };
  const { status, code } = error as { status?: number; code?: number | string };
  if (typeof code === "string" && NEVER_CONNECTED.includes(code)) {
    return { kind: "busy", code: null, reason: "Twilio could not be reached." };
  }
  if (status === undefined || status < 400 || status >= 500) {
    return { kind: "no-answer", code: null, reason: "Twilio gave no clear answer." };
  }
  if (typeof code === "number" && KNOWN[code]) return faultOfCode(code);
  if (status === 429) return faultOfCode(20429);
  return faultOfCode(status === 401 ? 20003 : Number(code) || null);
}
