// Installs the last commit in each of the ways that users do, with the Node that runs this, and tries the result.
import assert from "node:assert/strict";
import { execFileSync, spawn } from "node:child_process";
import { once } from "node:events";
import { copyFileSync, mkdirSync, mkdtempSync, readdirSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";
import { untilPrinted } from "./support/servers.js";

const checkout = process.cwd();
const scratch = mkdtempSync(join(tmpdir(), "regulars-install-"));
const ADMIN_TOKEN = "an-admin-token-for-the-install";

// `npm run` lends its children the checkout's programs and settings, which a user does not have.
const env = {
  ...Object.fromEntries(
    Object.entries(process.env).filter(([name]) => !/^npm_(package|lifecycle|config_local)/.test(name)),
  ),
  PATH: process.env.PATH.replace(/[^:]*node_modules[^:]*:/g, ""),
  // Where Prisma keeps its engines.
  XDG_CACHE_HOME: join(scratch, "cache"),
  REGULARS_ADMIN_TOKEN: ADMIN_TOKEN,
};

function run(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

async function post(url, token, body) {
  const headers = { authorization: `Bearer ${token}`, "content-type": "application/json" };
  const response = await fetch(url, { method: "POST", headers, body: JSON.stringify(body) });
  assert.equal(response.status, 201, url);
  return response.json();
}

async function tryServer(cwd, program, ...args) {
  // A process group of its own, so that the signal reaches the server under npm, as Ctrl-C does.
  const child = spawn(program, [...args, "--port", "0"], { cwd, env, detached: true });
  const [url] = await untilPrinted(child, /http:\/\/127\.0\.0\.1:\d+(?=\D)/);
  try {
    assert.equal((await fetch(`${url}/healthz`)).status, 200);
    const store = await post(`${url}/v1/stores`, ADMIN_TOKEN, { name: "Cafe", zone: "Asia/Taipei", country: "TW" });
    const visit = await post(`${url}/v1/visits`, store.tabletToken, { id: "first", phone: "0912 345 678" });
    assert.equal(visit.card.stamps, 1);
    for (const page of ["/", "/counter/"]) {
      const html = await (await fetch(url + page)).text();
      const assets = html.match(/\/assets\/[^"]+/g) ?? [];
      assert.ok(
        assets.some((path) => path.endsWith(".js")),
        `${page} names no script`,
      );
      for (const path of assets) assert.equal((await fetch(url + path)).status, 200, path);
    }
  } finally {
    process.kill(-child.pid, "SIGINT");
    await once(child, "close");
  }
}

function installInProject(name, ...packages) {
  const project = join(scratch, name);
  mkdirSync(project);
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module" }));
  run(project, "npm", "install", "--no-audit", ...packages);
  return project;
}

const clone = join(scratch, "clone");
const gitUrl = `git+${pathToFileURL(checkout)}`;
const tarball = () =>
  join(
    scratch,
    readdirSync(scratch).find((name) => name.endsWith(".tgz")),
  );

const WAYS = {
  async "npm start in a fresh clone"() {
    run(scratch, "git", "clone", checkout, clone);
    await tryServer(clone, "npm", "start", "--");
  },
  async "npm pack, installed globally"() {
    run(clone, "npm", "pack", "--pack-destination", scratch);
    run(scratch, "npm", "install", "--global", "--prefix", join(scratch, "global"), tarball());
    await tryServer(scratch, join(scratch, "global/bin/regulars"), "serve");
  },
  async "a git URL, installed in a project, with the example type-checked"() {
    const project = installInProject("from-git", gitUrl, "@types/node@20");
    await tryServer(project, join(project, "node_modules/.bin/regulars"), "serve");
    copyFileSync("examples/till-server.ts", join(project, "till-server.ts"));
    const tsc = join(checkout, "node_modules/.bin/tsc");
    run(project, tsc, "--strict", "--noEmit", "--module", "nodenext", "--types", "node", "till-server.ts");
  },
};

try {
  for (const [way, attempt] of Object.entries(WAYS)) {
    await attempt();
    console.log(`ok  ${way} (Node ${process.version})`);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
