import { createRequire } from "node:module";

// Importing a CommonJS package makes Node scan its source for exports, which for these two takes five times as long
// as loading them, and a fifth of a small store's whole forecast.
const require = createRequire(import.meta.url);

export const jStat: typeof import("jstat").default = require("jstat");
export const mlMatrix: typeof import("ml-matrix") = require("ml-matrix");
