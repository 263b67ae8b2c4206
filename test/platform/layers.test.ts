import { readdirSync, readFileSync } from "node:fs";
import { dirname, join, sep } from "node:path";
import { expect, test } from "vitest";

// The linter sees a cycle of files, but not two features that lean on each other through different files.
test("no folder of the source imports one that imports it, however indirectly", () => {
  const folderOf = (path) => path.split(sep)[0];
  const needs = new Map();
  for (const file of readdirSync("src", { recursive: true }).filter((name) => name.endsWith(".ts"))) {
    const imported = [...readFileSync(join("src", file), "utf8").matchAll(/from "(\.[^"]+)"/g)];
    const others = imported
      .map(([, path]) => folderOf(join(dirname(file), path)))
      .filter((name) => name !== folderOf(file));
    needs.set(folderOf(file), [...new Set([...(needs.get(folderOf(file)) ?? []), ...others])]);
  }
  expect(needs.get("visits")).toContain("platform");

  const findLeaf = () => [...needs].find(([, others]) => !others.some((name) => needs.has(name)));
  for (let leaf = findLeaf(); leaf; leaf = findLeaf()) needs.delete(leaf[0]);
  expect(Object.fromEntries(needs)).toEqual({});
});
