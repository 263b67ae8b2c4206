import type { Command } from "commander";
import { setApiAction } from "../../../cli/api-action.js";
import { Refusal } from "../../../platform/errors.js";
import type { StoreView } from "../../../reports/store-overview.js";

async function formatSender(store: StoreView): Promise<string> {
  const { formatMode } = await import("../../../cli/commands/store/text.js");
  return `${formatMode(store)}\nTexts will come from ${store.sender?.from}. Run \`regulars doctor\` next.`;
}

export function addTwilioCommand(texts: Command): void {
  const twilio = texts
    .command("twilio")
    .description("connect a Twilio account; its auth token is read from TWILIO_AUTH_TOKEN")
    .requiredOption("--account <sid>", "the account SID")
    .requiredOption("--from <sender>", "a number, a short code, a name, or a messaging service's SID")
    .option("--api-key <sid>", "use this API key, whose secret is read from TWILIO_API_SECRET")
    .option("--rate <segments>", "segments a minute (default: 60)", Number);
  setApiAction<{ account: string; from: string; apiKey?: string; rate?: number }, StoreView>(twilio, {
    call: (api, { account, from, apiKey, rate }) => {
      // An option would show in the list of processes.
      const variable = apiKey ? "TWILIO_API_SECRET" : "TWILIO_AUTH_TOKEN";
      const { [variable]: authToken, TWILIO_WEBHOOK_SECRET, TWILIO_AUTH_TOKEN } = process.env;
      if (!authToken)
        throw new Refusal(`Put the ${apiKey ? "key's secret" : "auth token"} in the environment variable ${variable}.`);
      const webhookSecret = TWILIO_WEBHOOK_SECRET || (apiKey && TWILIO_AUTH_TOKEN) || null;
      return api.call("PUT", "/v1/store/sender", {
        accountSid: account,
        authToken,
        apiKeySid: apiKey,
        webhookSecret,
        from,
        segmentsPerMinute: rate,
      });
    },
    format: formatSender,
  });
}
