import type { App } from "../../platform/app.js";
import { MINUTE } from "../../platform/clock.js";
import { Refusal } from "../../platform/errors.js";
import { hashToken } from "../../platform/tokens.js";

/** So many wrong guesses in so many minutes, by or about one subject. */
export interface Limit {
  subject: string;
  most: number;
  minutes: number;
}

// Hashed, since a mistyped login is often a password.
const keyOf = ({ subject, minutes }: Limit): string => hashToken(`${minutes} ${subject}`);

/** Counts one guess against every limit, or against none if one of them is used up. */
async function countGuess(app: App, limits: Limit[]): Promise<void> {
  const now = app.clock.now();
  await app.db.attempt.deleteMany({ where: { until: { lte: new Date(now) } } });
  await app.db.$transaction(async (tx) => {
    const usedUp: Date[] = [];
    for (const limit of limits) {
      const key = keyOf(limit);
      const create = { key, count: 1, until: new Date(now + limit.minutes * MINUTE) };
      const { count, until } = await tx.attempt.upsert({ where: { key }, create, update: { count: { increment: 1 } } });
      if (count > limit.most) usedUp.push(until);
    }
    if (usedUp.length === 0) return;
    const minutes = Math.ceil((Math.max(...usedUp.map(Number)) - now) / MINUTE);
    throw new Refusal(`Too many wrong tries. Try again in ${minutes} minute${minutes === 1 ? "" : "s"}.`, "too-many");
  });
}

async function giveGuessBack(app: App, limits: Limit[]): Promise<void> {
  await app.db.attempt.updateMany({ where: { key: { in: limits.map(keyOf) } }, data: { count: { decrement: 1 } } });
}

/** Notes a wrong guess for as long as the longest limit lasts. */
async function noteWrongGuess(app: App, limits: Limit[], guess: string): Promise<"new" | "repeat"> {
  const minutes = Math.max(...limits.map((limit) => limit.minutes));
  const key = hashToken(`${limits.map(keyOf)} ${guess}`);
  const until = new Date(app.clock.now() + minutes * MINUTE);
  const { count } = await app.db.attempt.createMany({ data: { key, count: 1, until }, skipDuplicates: true });
  return count === 0 ? "repeat" : "new";
}

/**
 * Runs a check of a secret, which throws if the secret is wrong. The guess is counted first and given back if it was
 * right, so that many guesses at once cannot slip past the limit. The counts are shared by all processes.
 * If `guess` tells guesses apart, the same wrong one counts once, since repeating it reveals nothing.
 */
export async function limitingGuesses<Result>(
  app: App,
  limits: Limit[],
  check: () => Promise<Result>,
  guess?: string,
): Promise<Result> {
  await countGuess(app, limits);
  const result = await check().catch(async (error: unknown): Promise<never> => {
    if (guess && error instanceof Refusal && (await noteWrongGuess(app, limits, guess)) === "repeat")
      await giveGuessBack(app, limits);
    throw error;
  });
  await giveGuessBack(app, limits);
  return result;
}

export async function forgetGuesses(app: App, limit: Limit): Promise<void> {
  await app.db.attempt.deleteMany({ where: { key: keyOf(limit) } });
}
