import { appendFileSync, existsSync, readFileSync, statSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { readConfig } from "../../src/platform/config.js";
import { createLog } from "../../src/platform/log.js";
import { findKeys, saveKey } from "../../src/platform/secrets/keys.js";
import { openFields, sealFields } from "../../src/platform/secrets/sealed-fields.js";
import { Secrets } from "../../src/platform/secrets/secrets.js";
import { scratchFolder } from "../support/backups.js";

const [KEY, OTHER_KEY] = ["a", "b"].map((letter) => letter.repeat(32));
const secrets = new Secrets([KEY]);

test.each(["a token", "", "合言葉 🔑", secrets.seal("one that looks sealed", "here")])("%j comes back", (secret) => {
  expect(secrets.open(secrets.seal(secret, "here"), "here")).toBe(secret);
  expect(secrets.seal(secret, "here")).not.toBe(secrets.seal(secret, "here"));
});

test("a secret opens only with its key, in its place, and unaltered", () => {
  const sealed = secrets.seal("twelve bytes..", "here");
  expect(new Secrets([OTHER_KEY, KEY]).open(sealed, "here")).toBe("twelve bytes..");
  expect(new Secrets([OTHER_KEY]).open(sealed, "here")).toBeNull();
  expect(secrets.open(sealed, "there")).toBeNull();
  for (let at = "sealed:1:".length; at < sealed.length; at++) {
    const altered = sealed.slice(0, at) + (sealed[at] === "A" ? "B" : "A") + sealed.slice(at + 1);
    expect([secrets.open(altered, "here"), secrets.open(sealed.slice(0, at), "here")]).toEqual([null, null]);
  }
});

test("the stand-in for a lost secret is never saved in its place", () => {
  const mail = sealFields(secrets, "shop", "mail", { host: "mail.example.com", password: "secret" });
  const others = new Secrets([OTHER_KEY]);
  const opened = openFields(others, { id: "shop", sender: null, mail });
  expect(() => sealFields(others, "shop", "mail", opened.mail)).toThrow(/Enter it again/);
});

async function start(env) {
  const [config, lines] = [readConfig(env), []];
  const log = createLog("warn", { write: (line) => lines.push(JSON.parse(line).msg) });
  const keys = await findKeys(config, log);
  saveKey(config, keys, log);
  return { keys: keys.all, warnings: lines, file: config.keyFile };
}

test("a key is made once, for its owner alone, and one that is given is never written", async () => {
  const env = { REGULARS_DATA: scratchFolder() };
  expect(existsSync((await start({ ...env, REGULARS_SECRET_KEY: KEY })).file)).toBe(false);
  const { keys, file, warnings } = await start(env);
  expect([file, statSync(file).mode & 0o777, warnings]).toEqual([join(env.REGULARS_DATA, "secret.key"), 0o600, []]);
  expect((await start(env)).keys).toEqual(keys);
  expect((await start({ ...env, REGULARS_SECRET_KEY: `${KEY},${OTHER_KEY}` })).keys).toEqual([KEY, OTHER_KEY, ...keys]);
  expect(readFileSync(file, "utf8")).toBe(`${keys[0]}\n`);
});

test("a key file that was cut short, or has another joined to it, loses no key", async () => {
  const env = { REGULARS_DATA: scratchFolder() };
  writeFileSync(join(env.REGULARS_DATA, "secret.key"), "0123");
  const { keys, file } = await start(env);
  appendFileSync(file, `${KEY}\r\n`);
  expect((await start(env)).keys).toEqual([KEY, keys[0]]);
});

test("backups that are kept in the data folder itself draw a warning", async () => {
  const folder = scratchFolder();
  const { warnings } = await start({ REGULARS_DATA: folder, REGULARS_BACKUPS: folder });
  expect(warnings).toEqual([expect.stringContaining("the secret key is in the backups folder")]);
});
