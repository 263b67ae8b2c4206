import { expect, test } from "vitest";
import { formatTable } from "../../src/cli/table.js";

const linesOf = (...names) =>
  formatTable(
    ["Name", "Visits"],
    names.map((name) => [name, 3]),
  ).split("\n");

test("emoji, accents and rare kanji line up", () => {
  expect(linesOf("👨‍👩‍👧", "Zoe\u0308", "𠮷田")).toEqual([
    "Name  Visits",
    "👨‍👩‍👧         3",
    "Zoe\u0308        3",
    "𠮷田       3",
  ]);
});

test("a cell's own bars and Markdown are printed as they are", () => {
  expect(linesOf("a|b", "*\\|")).toEqual(["Name  Visits", "a|b        3", "*\\|        3"]);
});

test("a cell cannot steer the terminal, or add a line or a column", () => {
  expect(linesOf("\u001b[2J", "a\r\nb", "\u009b1m\0").slice(1)).toEqual([
    " [2J       3",
    "a  b       3",
    " 1m        3",
  ]);
});

test("a table may have no rows", () => {
  expect(linesOf()).toEqual(["Name  Visits"]);
});
