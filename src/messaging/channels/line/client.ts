import type { messagingApi } from "@line/bot-sdk";
import { z } from "zod";
import type { ChatAccount } from "../../../generated/prisma/client.js";
import type { App } from "../../../platform/app.js";
import { apiUrlIn } from "../../../platform/config.js";
import { Refusal } from "../../../platform/errors.js";
import { hasLostSecret, LostSecret } from "../../../platform/secrets/sealed-fields.js";
import type { Store } from "../../../stores/store.js";
import type { Fault, FaultKind } from "../channel.js";
import { neverLeft } from "../never-left.js";

export type LineClient = messagingApi.MessagingApiClient;

const TIME_OUT_MS = 20_000;

/** Loaded on first use: most stores never need it. */
export function lineSdk(): Promise<typeof import("@line/bot-sdk")> {
  return import("@line/bot-sdk");
}

/** Where the SDK's requests go in place of LINE, if anywhere. */
export function standInUrl(app: App): string | undefined {
  return apiUrlIn(app.config, "LINE_API_URL");
}

/** For work that cannot go on without one. */
export function accountOf({ chat }: Store): ChatAccount {
  if (!chat) throw new Refusal("This store has no LINE account yet.", "conflict");
  return chat;
}

/** The SDK has no time-out, and no way to end a call. One that is given up on may still succeed. */
export async function callLine<Answer>(
  app: App,
  account: Pick<ChatAccount, "accessToken">,
  call: (client: LineClient) => Promise<Answer>,
  timeOutMs: number = TIME_OUT_MS,
): Promise<Answer> {
  if (hasLostSecret(account)) throw new LostSecret("chat");
  const { MessagingApiClient } = (await lineSdk()).messagingApi;
  const client = new MessagingApiClient({ channelAccessToken: account.accessToken, baseURL: standInUrl(app) });
  let timer: NodeJS.Timeout | undefined;
  const timeOut = new Promise<never>((_, reject) => {
    timer = setTimeout(() => reject(new Error("The call timed out.")), timeOutMs);
  });
  return Promise.race([call(client), timeOut]).finally(() => clearTimeout(timer));
}

const answeredError = z.object({ status: z.int(), body: z.string() });

/** Null if LINE gave no answer. */
export function statusOf(error: unknown): number | null {
  return answeredError.safeParse(error).data?.status ?? null;
}

/** LINE's errors have no codes but their HTTP statuses. */
export function kindOfCode(status: number): FaultKind {
  if (status === 401 || status === 403) return "account";
  if (status === 429) return "busy";
  return status < 500 ? "this-text" : "no-answer";
}

const REASONS: Partial<Record<number, string>> = {
  401: "LINE refuses the channel access token. Issue a new one, and enter it.",
  403: "This LINE account may not send messages.",
  429: "LINE asks for fewer calls.",
};

export function faultOfError(error: unknown): Fault {
  if (error instanceof LostSecret) return { kind: "account", code: null, reason: error.message };
  if (neverLeft(error)) return { kind: "busy", code: null, reason: "LINE could not be reached." };
  const { status, body } = answeredError.safeParse(error).data ?? {};
  if (!status) return { kind: "no-answer", code: null, reason: "LINE did not answer." };
  if (status === 429 && body?.includes("monthly limit"))
    return { kind: "account", code: null, reason: "This month's messages in your LINE plan are used up." };
  const reason = REASONS[status] ?? (status < 500 ? "LINE refused it." : "LINE gave no clear answer.");
  return { kind: kindOfCode(status), code: status, reason };
}
