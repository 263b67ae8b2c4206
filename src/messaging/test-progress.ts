import { z } from "zod";
import type { App } from "../platform/app.js";
import { found } from "../platform/errors.js";
import type { Store } from "../stores/store.js";
import type { Channel } from "./channels/channel.js";
import { pollReplies } from "./inbox/poll-replies.js";
import { messageSchema, viewMessage } from "./outbox.js";
import { recordReport } from "./outcome.js";

export const testProgressSchema = z.object({
  message: messageSchema,
  hasStatuses: z.boolean().describe("False if the provider tells no more once it has taken a text"),
  hasReplies: z.boolean().describe("False if a reply from the owner's address would not arrive"),
  canReadReplies: z.boolean().describe("False if the provider could not be asked for them"),
  reply: z.string().nullable().describe("The first since the test went"),
});

export type TestProgress = z.output<typeof testProgressSchema>;

/** What has become of the latest test. It asks the provider now, since a command may run with no workers. */
export async function checkTestText(app: App, store: Store, channel: Channel): Promise<TestProgress> {
  const latest = {
    where: { storeId: store.id, kind: "test", channel: channel.name },
    orderBy: { at: "desc" },
  } as const;
  const test = found(await app.db.message.findFirst(latest), "test text");
  const news = test.dueAt && (await channel.lookUp?.(app, store, test));
  if (news) await recordReport(app, store, channel, test.id, news);
  const canReadReplies = !channel.fetchReplies || (await pollReplies(app, store, { isUrgent: true })) === "read";
  const reply = await app.db.reply.findFirst({
    where: {
      storeId: { in: await channel.storesSharingSender(app.db, store) },
      address: test.address ?? "",
      // A provider may time a reply only to the second.
      at: { gt: new Date(test.at.getTime() - 1000) },
    },
    orderBy: { at: "asc" },
  });
  return {
    message: viewMessage(store, await app.db.message.findUniqueOrThrow({ where: { id: test.id } }), null),
    hasStatuses: channel.lookUp !== undefined,
    hasReplies: channel.wayOut(store, test.address) !== "link",
    canReadReplies,
    reply: reply?.body ?? null,
  };
}
