import { configDefaults, defineConfig } from "vitest/config";

const timeOuts = { testTimeout: 120_000, hookTimeout: 120_000 };
const service = { ...timeOuts, include: ["test/service/**/*.test.ts"], globalSetup: "test/support/global-setup.ts" };

export default defineConfig({
  test: {
    maxWorkers: 2,
    projects: [
      {
        test: {
          ...timeOuts,
          name: "unit",
          include: ["test/**/*.test.ts"],
          exclude: [...configDefaults.exclude, "test/service/**", "test/servers/**", "test/browser/**"],
        },
      },
      { test: { ...service, name: "embedded" } },
      { test: { ...service, name: "servers", include: [...service.include, "test/servers/*.test.ts"] } },
      { test: { ...service, name: "browser", include: ["test/browser/**/*.test.ts"] } },
    ],
  },
});
