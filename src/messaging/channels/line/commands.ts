import type { Command } from "commander";
import { setApiAction } from "../../../cli/api-action.js";
import { Refusal } from "../../../platform/errors.js";
import type { LineView } from "./routes.js";

const PATH = "/v1/store/line";

function formatAccount({ account }: LineView): string {
  if (!account) return "LINE is not connected. Set LINE_ACCESS_TOKEN and LINE_CHANNEL_SECRET, and add --connect.";
  const { basicId, addFriendUrl, messagesThisMonth, monthlyBudget, quota, ownerCode } = account;
  return [
    `Customers add ${basicId} at ${addFriendUrl}`,
    `Regulars has sent ${messagesThisMonth} of its ${monthlyBudget} messages this month.`,
    quota ? `The LINE plan has used ${quota.used} of ${quota.limit ?? "any number"}.` : "LINE could not be asked.",
    `To get test messages, send ${ownerCode} to the account from your own LINE.`,
  ].join("\n");
}

export function addLineCommand(texts: Command): void {
  const line = texts
    .command("line")
    .description("show, connect or change the LINE account")
    .option("--connect", "connect the account whose secrets are in LINE_ACCESS_TOKEN and LINE_CHANNEL_SECRET")
    .option("--budget <messages>", "the most messages in a month", Number)
    .option("--cost <amount>", "the price of a message, in the currency's minor unit", Number);
  setApiAction<{ connect?: boolean; budget?: number; cost?: number }, LineView>(line, {
    call: async (api, { connect, budget: monthlyBudget, cost: messageCost }) => {
      if (connect) {
        // An option would show in the list of processes.
        const { LINE_ACCESS_TOKEN: channelAccessToken, LINE_CHANNEL_SECRET: channelSecret } = process.env;
        if (!channelAccessToken || !channelSecret)
          throw new Refusal("Put the secrets in the environment variables LINE_ACCESS_TOKEN and LINE_CHANNEL_SECRET.");
        await api.call("PUT", PATH, { channelAccessToken, channelSecret });
      }
      const isChanged = monthlyBudget !== undefined || messageCost !== undefined;
      return isChanged ? api.call("PATCH", PATH, { monthlyBudget, messageCost }) : api.call("GET", PATH);
    },
    format: formatAccount,
  });
}
