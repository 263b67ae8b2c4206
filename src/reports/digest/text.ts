import type { DigestSection, DigestView } from "./schema.js";

function sectionText({ title, lines, customers = [], table }: DigestSection): string[] {
  return [
    `== ${title} ==`,
    ...customers.flatMap(({ label, value, reason, action }, index) => [
      `${`${index + 1}.`.padStart(3)} ${label} · ${value}`,
      `    ${reason}`,
      `    → ${action}`,
    ]),
    // No columns, since mail is read in proportional type.
    ...(table?.rows ?? []).map(([name, count, change]) => `  ${name}: ${count} (${change})`),
    ...lines,
    "",
  ];
}

/** For an email or a terminal, which users' text must not be able to steer. */
export function digestText({ title, period, headline, sections }: DigestView): string {
  const lines = [title, period, "", headline, "", ...sections.flatMap(sectionText)];
  return lines.map((line) => line.replace(/\p{Cc}/gu, " ")).join("\n");
}
