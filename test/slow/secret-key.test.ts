import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { regulars } from "../support/command.js";
import { ACCOUNT } from "../support/fake-twilio.js";
import { emptyStorage, newFolder } from "../support/storage.js";

async function newInstallation() {
  const { env, remove } = await emptyStorage();
  onTestFinished(remove);
  return { ...env, REGULARS_BACKUPS: newFolder() };
}

test("`restore` asks for the token again unless the key has come along", async () => {
  const REGULARS_SECRET_KEY = "a".repeat(32);
  const old = { ...(await newInstallation()), REGULARS_SECRET_KEY, TWILIO_AUTH_TOKEN: ACCOUNT.authToken };
  const file = join(newFolder(), "shop.jsonl.gz");
  for (const args of [
    ["store", "create", "--name", "Corner Cafe", "--zone", "America/New_York", "--country", "us"],
    ["texts", "twilio", "--account", ACCOUNT.accountSid, "--from", ACCOUNT.from],
    ["backup", file],
  ]) {
    expect(await regulars(args, old)).toMatchObject({ code: 0 });
  }

  const env = await newInstallation();
  expect(await regulars(["restore", file], env)).toMatchObject({
    code: 0,
    stdout: expect.stringMatching(/Corner Cafe: The SMS account's token .* Enter it again\./),
  });
  const { stdout } = await regulars(["store", "show", "--json"], { ...env, REGULARS_SECRET_KEY });
  expect(JSON.parse(stdout).lostSecrets).toEqual([]);
});
