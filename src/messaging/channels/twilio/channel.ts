import type { Channel } from "../channel.js";
import { twilioSdk } from "./client.js";
import { examine, fix } from "./doctor.js";
import { faultOfCode, faultOfError } from "./errors.js";
import { fetchReplies, lookUp, sendText } from "./messages.js";
import { answersItself, canReply } from "./replies.js";
import { restartFor } from "./restart.js";
import { countSegments } from "./segments.js";
import { senderOf, storesSharingSender } from "./sender.js";

export const sms: Channel = {
  name: "sms",
  provider: "Twilio",
  unit: "segments",
  isRetrySafe: false,
  hasTypedAddresses: true,
  isSetUp: ({ sender }) => sender !== null,
  // The demo and replays have placeholders that start with #.
  owns: (address) => /^[+#]/.test(address),
  unitsOf: countSegments,
  monthlyBudget: ({ settings }) => settings.monthlyBudget,
  unitCost: ({ settings }) => settings.segmentCost,
  rate: (store) => ({ shareKey: senderOf(store).shareKey, unitsPerMinute: senderOf(store).segmentsPerMinute }),
  wayOut: (store, address) => (canReply(store, address) ? "reply" : "link"),
  storesSharingSender,
  prepare: twilioSdk,
  send: sendText,
  kindOfCode: (code) => faultOfCode(code).kind,
  lookUp,
  fetchReplies: (app, store, since) => fetchReplies(app, store, since).catch(faultOfError),
  answersItself,
  restartFor,
  examine,
  fix,
};
