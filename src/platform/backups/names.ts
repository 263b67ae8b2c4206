export type Occasion = "daily" | "before-upgrade" | "before-restore";

const NAME = /^regulars-(\d{4}-\d\d-\d\dT\d\d)(\d\d)(\d\d)Z-(daily|before-upgrade|before-restore)\.jsonl\.gz$/;

/** Such as regulars-2027-01-31T040012Z-daily.jsonl.gz. One with no occasion was asked for, and is never pruned. */
export function backupName(time: number, occasion?: Occasion): string {
  const stamp = new Date(time).toISOString().replace(/:|\.\d+/g, "");
  return `regulars-${stamp}${occasion ? `-${occasion}` : ""}.jsonl.gz`;
}

export function readBackupName(name: string): { at: number; occasion: Occasion } | null {
  const match = NAME.exec(name);
  return match && { at: Date.parse(`${match[1]}:${match[2]}:${match[3]}Z`), occasion: match[4] as Occasion };
}
