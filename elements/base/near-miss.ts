/** What authors bring from other kits, and the attribute that does the job here. */
const OTHER_NAMES: Readonly<Record<string, string>> = {
  pos: 'position',
  url: 'src',
  href: 'src',
  metallic: 'metalness',
  castshadow: 'shadows',
};

/** Edits between two words, a swap of neighbours counting as one (optimal string alignment). */
export function editDistance(a: string, b: string): number {
  const rows = [[...Array(b.length + 1).keys()]];
  for (let i = 1; i <= a.length; i++) {
    const row = (rows[i] = [i]);
    for (let j = 1; j <= b.length; j++) {
      row[j] = Math.min(rows[i - 1][j] + 1, row[j - 1] + 1, rows[i - 1][j - 1] + Number(a[i - 1] !== b[j - 1]));
      if (i > 1 && j > 1 && a[i - 1] === b[j - 2] && a[i - 2] === b[j - 1]) {
        row[j] = Math.min(row[j], rows[i - 2][j - 2] + 1);
      }
    }
  }
  return rows[a.length][b.length];
}

/** The known name that an unknown one was probably meant to be. */
export function nearMiss(name: string, known: readonly string[]): string | undefined {
  if (name.length > 40) return undefined;
  const bare = name.replace(/[-_]/g, '');
  let best = known.find((candidate) => candidate === OTHER_NAMES[bare]);
  let bestDistance = bare.length > 5 ? 3 : bare.length > 2 ? 2 : 1;
  for (const candidate of known) {
    const distance = editDistance(bare, candidate.replaceAll('-', ''));
    if (distance < bestDistance) [best, bestDistance] = [candidate, distance];
  }
  return best;
}
