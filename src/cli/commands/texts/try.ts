import { setTimeout as pause } from "node:timers/promises";
import type { Check } from "../../../messaging/doctor.js";
import type { MessageView } from "../../../messaging/outbox.js";
import type { TestProgress } from "../../../messaging/test-progress.js";
import { Refusal } from "../../../platform/errors.js";
import type { ApiClient } from "../../api-client.js";
import { printable } from "../../output.js";

const ASK_EVERY_SECONDS = 3;

export interface Step {
  name: "account" | "send" | "status" | "reply";
  result: "ok" | "failed" | "skipped";
  detail: string;
}

type Verdict = Omit<Step, "name">;

const ok = (detail: string): Verdict => ({ result: "ok", detail });
const failed = (detail: string): Verdict => ({ result: "failed", detail });
const skipped = (detail: string): Verdict => ({ result: "skipped", detail });

export function formatStep({ name, result, detail }: Step): string {
  return `${(result === "failed" ? "FAILED" : result).padEnd(8)}${name.padEnd(8)}${printable(detail)}`;
}

/** One real text to the owner, followed until they reply to it. */
export class Trial {
  private readonly query: string;

  constructor(
    private readonly api: ApiClient,
    private readonly channel: string,
    private readonly waitSeconds: number,
  ) {
    this.query = `?channel=${encodeURIComponent(channel)}`;
  }

  /** Stops at the first step that fails. */
  async run(onStep: (step: Step) => void): Promise<Step[]> {
    const steps: Step[] = [];
    for (const name of ["account", "send", "status", "reply"] as const) {
      const verdict = await this[name]().catch((error) => {
        if (error instanceof Refusal) return failed(error.message);
        throw error;
      });
      steps.push({ name, ...verdict });
      onStep({ name, ...verdict });
      if (verdict.result === "failed") break;
    }
    return steps;
  }

  private async account(): Promise<Verdict> {
    const checks = await this.api.call<Check[]>("GET", "/v1/store/doctor");
    const own = checks.filter(({ channel }) => channel === this.channel);
    if (own.length === 0) return failed(`This store cannot send on a channel named ${this.channel}.`);
    // A trial account can text its owner, and what keeps a store from going live need not stop a test.
    const blocker = own.find(
      ({ id, status, code }) => status === "blocks" && id === "credentials" && code !== "account-trial",
    );
    return blocker ? failed(blocker.message) : ok("The provider accepts the credentials.");
  }

  private async send(): Promise<Verdict> {
    const { to, provider, reason } = await this.api.call<MessageView>("POST", `/v1/store/test-text${this.query}`);
    return reason
      ? failed(reason)
      : ok(`${provider} took the text to ${to}. When it comes, reply with any word but STOP.`);
  }

  private async status(): Promise<Verdict> {
    const isSettled = ({ hasStatuses, message, reply }: TestProgress): boolean =>
      !hasStatuses || reply !== null || !["accepted", "sent"].includes(message.status);
    const { hasStatuses, message } = await this.waitUntil(isSettled);
    const { provider, status, reason } = message;
    if (!hasStatuses) return skipped(`${provider} does not report delivery.`);
    if (status === "delivered") return ok("It was delivered.");
    if (status === "sent") return ok("It was handed to the carrier, which has not confirmed delivery.");
    return failed(reason ?? `${provider} has not reported it as sent.`);
  }

  private async reply(): Promise<Verdict> {
    const { hasReplies, canReadReplies, reply } = await this.waitUntil(
      (news) => !news.hasReplies || news.reply !== null,
    );
    if (reply !== null) return ok(`Your reply came: ${reply}`);
    if (!hasReplies) return skipped("Replies do not reach this sender, so customers opt out by a link.");
    if (!canReadReplies) return failed("The provider would not list the replies.");
    return failed(`No reply came in ${this.waitSeconds} seconds. If you sent one, run \`regulars doctor\`.`);
  }

  private async waitUntil(isOver: (progress: TestProgress) => boolean): Promise<TestProgress> {
    for (let waited = 0; ; waited += ASK_EVERY_SECONDS) {
      const progress = await this.api.call<TestProgress>("POST", `/v1/store/test-text/check${this.query}`);
      if (isOver(progress) || waited >= this.waitSeconds) return progress;
      await pause(ASK_EVERY_SECONDS * 1000);
    }
  }
}
