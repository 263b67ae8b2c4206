import { Argument, type Command } from "commander";
import type { Profile } from "../../../customers/profile/profile.js";
import { addChannelCommands } from "../../../messaging/channels/commands.js";
import type { MessageView, ReplyView } from "../../../messaging/outbox.js";
import { Refusal } from "../../../platform/errors.js";
import type { CampaignPreview } from "../../../reports/campaign-preview.js";
import type { StoreView } from "../../../reports/store-overview.js";
import { setApiAction } from "../../api-action.js";
import type { Step } from "./try.js";

const loadText = (): Promise<typeof import("./text.js")> => import("./text.js");

const SWITCHES = [
  ["live", "start sending for real", "/v1/store/live", { live: true }],
  ["preview-only", "go back to previews", "/v1/store/live", { live: false }],
  ["pause", "stop all texts until resumed", "/v1/store/paused", { paused: true }],
  ["resume", "end a pause", "/v1/store/paused", { paused: false }],
] as const;

export function addTextCommands(program: Command): void {
  const texts = program.command("texts").description("see, try, start and pause a store's texts");

  setApiAction<object, MessageView[]>(texts.command("outbox").description("show the latest texts and previews"), {
    call: (api) => api.call("GET", "/v1/messages"),
    format: async (messages) => (await loadText()).formatMessages(messages),
  });

  const replies = texts
    .command("replies")
    .description("show what customers wrote back")
    .option("--undecided", "only the doubtful replies that wait for you");
  setApiAction<{ undecided?: boolean }, ReplyView[]>(replies, {
    call: (api, { undecided = false }) => api.call("GET", `/v1/replies?undecided=${undecided}`),
    format: async (listed) => (await loadText()).formatReplies(listed),
  });

  const decide = texts
    .command("decide")
    .description("say whether a doubtful reply is a request to stop")
    .argument("<id>", "as `texts replies` shows it")
    .addArgument(new Argument("<decision>").choices(["stop", "ordinary"]));
  setApiAction<object, ReplyView>(decide, {
    call: (api, _options, [id, decision]) =>
      api.call("POST", `/v1/replies/${encodeURIComponent(id)}/decision`, { decision }),
    format: async (reply) => (await loadText()).formatReplies([reply]),
  });

  const preview = texts
    .command("preview")
    .description("show a campaign's text, who would get it and what it would cost; saves nothing")
    .addArgument(new Argument("<campaign>", "return, overdue, win-back, second-visit or reward"))
    .option("--template <text>", "try this wording");
  setApiAction<{ template?: string }, CampaignPreview>(preview, {
    call: (api, { template }, [campaign]) =>
      api.call("POST", `/v1/campaigns/${encodeURIComponent(campaign)}/preview`, { template }),
    format: async (campaign) => (await loadText()).formatPreview(campaign),
  });

  setApiAction<object, Profile>(
    texts.command("why").description("say why a customer was or was not texted").argument("<phone>"),
    {
      call: (api, _options, [phone]) => api.call("POST", "/v1/customers/lookup", { phone }),
      format: async (profile) => (await loadText()).formatProfile(profile),
    },
  );

  addChannelCommands(texts);

  setApiAction<object, MessageView>(texts.command("test").description("text the owner's phone now"), {
    call: async (api) => {
      const message = await api.call<MessageView>("POST", "/v1/store/test-text");
      if (message.reason !== null) process.exitCode = 1;
      return message;
    },
    format: ({ to, reason, provider }) => reason ?? `${provider} took the text to ${to}.`,
  });

  const trial = texts
    .command("try")
    .description("send the owner one real text, wait for its status and their reply, and say which step failed")
    .argument("[channel]", "the channel to try (default: sms)")
    .option("--wait <seconds>", "how long to wait for the status, and then for the reply", Number, 120);
  setApiAction<{ wait: number; json?: boolean }, Step[]>(trial, {
    call: async (api, { wait, json }, [channel = "sms"]) => {
      if (!(wait >= 0)) throw new Refusal("--wait must be a number of seconds.");
      const { Trial, formatStep } = await import("./try.js");
      const steps = await new Trial(api, channel, wait).run((step) =>
        (json ? console.error : console.log)(formatStep(step)),
      );
      if (steps.at(-1)?.result === "failed") process.exitCode = 1;
      return steps;
    },
    format: (steps) => {
      const failure = steps.find(({ result }) => result === "failed");
      return failure ? `\nThe ${failure.name} step failed.` : "\nNo step failed.";
    },
  });

  for (const [name, description, path, body] of SWITCHES) {
    setApiAction<object, StoreView>(texts.command(name).description(description), {
      call: (api) => api.call("PUT", path, body),
      format: async (store) => (await import("../store/text.js")).formatMode(store),
    });
  }
}
