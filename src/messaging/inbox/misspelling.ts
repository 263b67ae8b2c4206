/** The fewest letters to add, drop, change or swap with a neighbour, to make one word of the other. */
function editsBetween(word: string, other: string): number {
  const rows: number[][] = [];
  const at = (i: number, j: number): number => (i < 0 || j < 0 ? Math.max(i, j) + 1 : (rows[i]?.[j] ?? 0));
  for (let i = 0; i < word.length; i++) {
    const row: number[] = [];
    rows.push(row);
    for (let j = 0; j < other.length; j++) {
      const changed = at(i - 1, j - 1) + Number(word[i] !== other[j]);
      const isSwap = word[i] === other[j - 1] && word[i - 1] === other[j];
      row.push(Math.min(at(i - 1, j) + 1, at(i, j - 1) + 1, changed, isSwap ? at(i - 2, j - 2) + 1 : changed));
    }
  }
  return at(word.length - 1, other.length - 1);
}

export function isWithinEdits(word: string, keyword: string, edits: number): boolean {
  return Math.abs(word.length - keyword.length) <= edits && editsBetween(word, keyword) <= edits;
}
