import { readFileSync } from "node:fs";

export interface LabelledReply {
  label: string;
  reply: string;
}

/** In a set's file, "[label]" heads its replies, which are parted by " | " or a new line. */
export function readSet(name: string): LabelledReply[] {
  const [, ...sections] = readFileSync(new URL(`${name}.txt`, import.meta.url), "utf8").split(/^\[/m);
  return sections.flatMap((section) => {
    const [heading = "", ...replies] = section.trim().split(/\n| \| /);
    return replies.map((reply) => ({ label: heading.slice(0, -1), reply }));
  });
}
