import type { messagingApi } from "@line/bot-sdk";
import type { App } from "../../../platform/app.js";
import { Refusal } from "../../../platform/errors.js";
import type { Store } from "../../../stores/store.js";
import { WORDING } from "../../wording.js";
import type { Channel, Outgoing, Report } from "../channel.js";
import { ADDRESS_START, userIdOf } from "./account.js";
import { accountOf, callLine, faultOfError, kindOfCode, lineSdk, statusOf } from "./client.js";
import { examine, fix } from "./doctor.js";

/** What an invitation's button sends back, before the invitation's id. */
export const AGREE = "agree=";

/** A twentieth of what LINE takes. */
const MESSAGES_A_MINUTE = 6000;

/** LINE counts a call once, however many bubbles it holds. A button's own text is too short for the terms. */
function bubblesOf(store: Store, { id, kind, body }: Outgoing): messagingApi.Message[] {
  const text = { type: "text", text: body } as const;
  if (kind !== "invitation") return [text];
  const { question, button } = WORDING[store.settings.language].chat;
  const actions = [{ type: "postback" as const, label: button, displayText: button, data: AGREE + id }];
  return [text, { type: "template", altText: question, template: { type: "buttons", text: question, actions } }];
}

/** LINE says that it has taken a message, and never whether it arrived. */
async function send(app: App, store: Store, text: Outgoing): Promise<Report> {
  const { id, address, answerToken: replyToken } = text;
  const messages = bubblesOf(store, text);
  try {
    const { sentMessages } = await callLine(app, accountOf(store), (line) =>
      replyToken
        ? line.replyMessage({ replyToken, messages })
        : line.pushMessage({ to: userIdOf(address), messages }, id),
    );
    return { sid: sentMessages[0].id, stage: "accepted" };
  } catch (error) {
    const status = statusOf(error);
    // An earlier call with this retry key was taken.
    if (status === 409) return { sid: id, stage: "accepted" };
    if (status === 400 && replyToken)
      return { sid: null, fault: { kind: "busy", code: null, reason: "It was too late to go as an answer." } };
    return { sid: null, fault: faultOfError(error) };
  }
}

function ownerAddress(store: Store): string {
  const address = accountOf(store).ownerAddress;
  if (address) return address;
  throw new Refusal(
    "First send your code to the shop from your own LINE. It is in Settings.",
    "conflict",
    "owner-unlinked",
  );
}

export const line: Channel = {
  name: "line",
  provider: "LINE",
  unit: "messages",
  isRetrySafe: true,
  isSetUp: ({ chat }) => chat !== null,
  owns: (address) => address.startsWith(ADDRESS_START),
  unitsOf: () => 1,
  monthlyBudget: ({ chat }) => chat?.monthlyBudget ?? null,
  unitCost: ({ chat }) => chat?.messageCost ?? null,
  rate: ({ id }) => ({ shareKey: `line ${id}`, unitsPerMinute: MESSAGES_A_MINUTE }),
  wayOut: () => "block",
  storesSharingSender: async (_db, { id }) => [id],
  prepare: lineSdk,
  send,
  kindOfCode,
  ownerAddress,
  examine,
  fix,
};
