import { configDefaults, defineConfig } from "vitest/config";

const SERVICE = "test/service/**/*.test.ts";
/** Tests with a process or a database of their own, which run in both storage modes. */
const INSTALLATIONS = "test/slow/**/*.test.ts";
/** Long stories that run no SQL of their own, so the SQL check does without them. */
const LONG_STORIES = "test/service/{twilio-faults,line-changes,unannounced-closure}.test.ts";
/** The command, Monte Carlo trials, and the embedded engine itself. */
const OTHER_SLOW = [
  "test/cli/**/*.test.ts",
  "test/model/lift.test.ts",
  "test/platform/{embedded,queue-tables}.test.ts",
];

const project = (name: string, include: string[], options: object) => ({
  test: { name, include, testTimeout: 120_000, hookTimeout: 120_000, ...options },
});
const withStorage = { globalSetup: ["test/support/global-setup.ts"] };
/** A worker loads each module once, and keeps one database, for all its files. So these tests cannot use `vi.mock`. */
const shared = {
  isolate: false,
  restoreMocks: true,
  // Less time goes to collecting garbage, and to optimising parts of PostgreSQL that are seldom run.
  execArgv: ["--min-semi-space-size=32", "--max-semi-space-size=64", "--wasm-tiering-budget=30000000"],
};

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      project("unit", ["test/**/*.test.ts"], {
        ...shared,
        exclude: [...configDefaults.exclude, "test/{service,slow,servers,browser}/**", ...OTHER_SLOW],
      }),
      project("embedded", [SERVICE], {
        ...shared,
        exclude: [...configDefaults.exclude, LONG_STORIES],
        globalSetup: [...withStorage.globalSetup, "test/support/sql-check.ts"],
        setupFiles: ["test/support/sql-recorder.ts"],
      }),
      project("slow", [INSTALLATIONS, LONG_STORIES, ...OTHER_SLOW], withStorage),
      project("servers", [SERVICE], { ...withStorage, ...shared }),
      project("servers-slow", [INSTALLATIONS, "test/servers/*.test.ts"], withStorage),
      project("browser", ["test/browser/**/*.test.ts"], withStorage),
    ],
  },
});
