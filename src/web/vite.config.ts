import { join } from "node:path";
import { defineConfig } from "vite";

const root = import.meta.dirname;

export default defineConfig({
  root,
  logLevel: "warn",
  build: {
    outDir: "../../dist/web",
    emptyOutDir: true,
    // The content security policy takes no fonts or scripts from data: addresses.
    assetsInlineLimit: 0,
    reportCompressedSize: false,
    license: { fileName: "licenses.md" },
    rolldownOptions: {
      input: {
        dashboard: join(root, "dashboard/index.html"),
        counter: join(root, "counter/index.html"),
        sw: join(root, "counter/service-worker.ts"),
      },
      // A service worker keeps its address, which also decides the pages that it serves.
      output: { entryFileNames: ({ name }) => (name === "sw" ? "counter/sw.js" : "assets/[name]-[hash].js") },
      checks: { pluginTimings: false, moduleLevelDirective: false },
    },
  },
});
