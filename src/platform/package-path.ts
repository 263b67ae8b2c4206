import { createRequire } from "node:module";
import { dirname, join } from "node:path";

const require = createRequire(import.meta.url);
const root = dirname(require.resolve("regulars/package.json"));

/** A path inside this package, the same whether the caller runs from source or from the build. */
export function packagePath(path: string): string {
  return join(root, path);
}

export function packageVersion(): string {
  return (require("regulars/package.json") as { version: string }).version;
}
