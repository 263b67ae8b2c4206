import { Refusal } from "../../../platform/errors.js";
import { settingsChangeSchema } from "../../../stores/settings.js";

type Tree = Record<string, unknown>;

function setIn(tree: unknown, [key, ...rest]: string[], value: unknown): unknown {
  return key === undefined ? value : { ...(tree as Tree), [key]: setIn((tree as Tree | null)?.[key], rest, value) };
}

/** Whether the setting takes some other type than text. A text such as 612345678 may look like one. */
function wantsJson(path: string[], text: string): boolean {
  const issues = settingsChangeSchema.safeParse(setIn({}, path, text)).error?.issues ?? [];
  return issues.some((issue) => issue.code === "invalid_type" && issue.path.join(".") === path.join("."));
}

function readValue(path: string[], text: string): unknown {
  if (text !== "null" && !/^".*"$/s.test(text) && !wantsJson(path, text)) return text;
  try {
    return JSON.parse(text);
  } catch {
    // The server then says what the setting takes.
    if (!/^[[{"]/.test(text)) return text;
    throw new Refusal(`${text} starts like JSON but is not valid JSON.`);
  }
}

/** The settings that `name=value` pairs change. A dotted name changes one part and keeps the rest. */
export function changeOf(settings: Tree, pairs: string[]): Tree {
  const change: Tree = {};
  for (const pair of pairs) {
    const [, name, text] = /^([\w.-]+)=(.*)$/s.exec(pair) ?? [];
    if (!name) throw new Refusal(`Write ${pair} as name=value, such as monthlyBudget=300.`);
    const [setting, ...rest] = name.split(".");
    change[setting] = setIn(change[setting] ?? settings[setting], rest, readValue([setting, ...rest], text));
  }
  return change;
}
