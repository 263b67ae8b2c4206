import { z } from "zod";
import { unitsUsed } from "../messaging/budget.js";
import { DEFAULT_CHANNEL } from "../messaging/channels/index.js";
import { canMail, type MailServer, mailServerSchema } from "../messaging/mail.js";
import { PAUSED_BY_OWNER } from "../messaging/pause.js";
import type { App } from "../platform/app.js";
import { SEALED_PARTS } from "../platform/secrets/sealed-fields.js";
import { rulesFor } from "../stores/country-rules.js";
import { regionsOf } from "../stores/holidays.js";
import { settingsSchema } from "../stores/settings.js";
import { getStore } from "../stores/store.js";
import { consentWording } from "../stores/terms.js";

export const storeSummarySchema = z.object({
  id: z.uuid(),
  name: z.string(),
  zone: z.string(),
  country: z.string(),
  demo: z.boolean(),
  live: z.boolean().describe("False while texts only land in the preview outbox"),
  pausedReason: z.string().nullable(),
});

export const storeViewSchema = storeSummarySchema.extend({
  pausedByFault: z.boolean(),
  settings: settingsSchema,
  regions: z.record(z.string(), z.string()).describe("The names of those that the setting may hold"),
  lawfulHours: z.object({ from: z.string(), to: z.string() }),
  canMail: z.boolean(),
  consentWording: z.string(),
  segmentsThisMonth: z.int(),
  sender: z
    .object({
      accountSid: z.string(),
      apiKeySid: z.string().nullable(),
      hasWebhookSecret: z.boolean(),
      from: z.string(),
      segmentsPerMinute: z.int(),
    })
    .nullable(),
  mail: mailServerSchema.omit({ password: true }).nullable(),
  lostSecrets: z.array(z.enum(SEALED_PARTS)).describe("The settings whose secret must be entered again"),
});

export type StoreSummary = z.output<typeof storeSummarySchema>;
export type StoreView = z.output<typeof storeViewSchema>;

/** A store as its owner sees it. Secrets are never shown again. */
export async function viewStore(app: App, id: string): Promise<StoreView> {
  const store = await getStore(app, id);
  const { name, zone, country, settings, sender, row } = store;
  const mail = row.mail as MailServer | null;
  return {
    id,
    name,
    zone,
    country,
    demo: row.sandbox,
    live: row.live,
    pausedReason: row.pausedReason,
    pausedByFault: row.pausedReason !== null && row.pausedReason !== PAUSED_BY_OWNER,
    settings,
    regions: regionsOf(country),
    lawfulHours: rulesFor(store.callingCode),
    canMail: canMail(app, store),
    consentWording: consentWording(store),
    segmentsThisMonth: await unitsUsed(app.db, store, DEFAULT_CHANNEL, app.clock.now()),
    sender: sender && {
      accountSid: sender.accountSid,
      apiKeySid: sender.apiKeySid,
      hasWebhookSecret: sender.webhookSecret !== null,
      from: sender.address,
      segmentsPerMinute: sender.segmentsPerMinute,
    },
    mail: mail && { host: mail.host, port: mail.port, user: mail.user, from: mail.from },
    lostSecrets: store.lostSecrets,
  };
}
