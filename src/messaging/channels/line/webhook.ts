import { z } from "zod";
import type { App } from "../../../platform/app.js";
import { Refusal } from "../../../platform/errors.js";
import { line, parseInput } from "../../../platform/fields.js";
import type { Store } from "../../../stores/store.js";
import type { ChatEvent } from "../channel.js";
import { addressPrefixOf } from "./account.js";
import { AGREE } from "./channel.js";
import { accountOf, callLine, lineSdk } from "./client.js";

/** LINE waits two seconds for the webhook's answer, and a member can do without a name. */
const NAME_TIME_OUT_MS = 1000;

const deliverySchema = z.object({ destination: z.string(), events: z.array(z.unknown()) });

/** Groups, and whatever else LINE tells of, are passed over. */
const eventSchema = z.object({
  type: z.enum(["follow", "unfollow", "message", "postback"]),
  webhookEventId: line(64),
  timestamp: z.int().positive(),
  source: z.object({ type: z.literal("user"), userId: z.string().regex(/^U[0-9a-f]{32}$/) }),
  replyToken: line(200).optional(),
  message: z.object({ text: z.string().optional() }).optional(),
  postback: z.object({ data: z.string() }).optional(),
});

function actOf({ type, message, postback }: z.output<typeof eventSchema>): ChatEvent["act"] | null {
  if (type === "follow") return { type: "added" };
  if (type === "unfollow") return { type: "blocked" };
  if (type === "message") return { type: "wrote", body: message?.text ?? null };
  const invitationId = z.uuid().safeParse(postback?.data.startsWith(AGREE) && postback.data.slice(AGREE.length)).data;
  return invitationId ? { type: "agreed", invitationId } : null;
}

/** The events of a delivery whose signature is good, oldest first. */
export async function readDelivery(app: App, store: Store, body: string, signature: string): Promise<ChatEvent[]> {
  const { validateSignature } = await lineSdk();
  if (!store.chat || !validateSignature(body, store.chat.signingSecret, signature))
    throw new Refusal("The signature is not LINE's.", "forbidden");
  const account = accountOf(store);
  const { destination, events } = parseInput(deliverySchema, JSON.parse(body));
  if (events.length > 0 && addressPrefixOf(destination) !== account.addressPrefix)
    throw new Refusal("This is meant for another LINE account.", "forbidden");
  const read = events.flatMap((unread): ChatEvent[] => {
    const event = eventSchema.safeParse(unread).data;
    const act = event && actOf(event);
    if (!act) return [];
    const { userId } = event.source;
    const findName = (): Promise<string | null> =>
      callLine(app, account, (client) => client.getProfile(userId), NAME_TIME_OUT_MS).then(
        ({ displayName }) => displayName,
        () => null,
      );
    const address = account.addressPrefix + userId;
    return [{ id: event.webhookEventId, address, at: event.timestamp, answerToken: event.replyToken, act, findName }];
  });
  return read.sort((a, b) => a.at - b.at);
}
