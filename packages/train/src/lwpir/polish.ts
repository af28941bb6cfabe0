import { entropyTerm, range } from "@lwpir/infotheory";
import type { Block } from "@lwpir/theory";

/**
 * Descends bits + slope · distortion in steps that gradients cannot take: it gives one input, or a whole cell,
 * another reconstruction, for as long as that helps. The result is a local optimum.
 */
export function polish({ probabilities, costs }: Block, start: readonly number[], slope: number): number[] {
  const table = [...start];
  const inputs = range(table.length).filter((x) => probabilities[x] > 0);
  const mass = new Float64Array(table.length);
  for (const x of inputs) mass[table[x]] += probabilities[x];

  function move(group: readonly number[]): boolean {
    if (group.length === 0) return false;
    const from = table[group[0]];
    const moved = group.reduce((total, x) => total + probabilities[x], 0);
    const saved = entropyTerm(mass[from]) - entropyTerm(mass[from] - moved);
    const alone = entropyTerm(moved);
    let [best, least] = [from, -1e-12];
    for (let to = 0; to < mass.length; to++) {
      let change = -saved;
      for (const x of group) change += slope * probabilities[x] * (costs[x][to] - costs[x][from]);
      change += mass[to] > 0 ? entropyTerm(mass[to] + moved) - entropyTerm(mass[to]) : alone;
      if (to !== from && change < least) [best, least] = [to, change];
    }
    for (const x of group) table[x] = best;
    mass[from] -= moved;
    mass[best] += moved;
    return best !== from;
  }

  for (let improved = true; improved;) {
    improved = false;
    for (const x of inputs) improved = move([x]) || improved;
    for (const y of new Set(table)) improved = move(inputs.filter((x) => table[x] === y)) || improved;
  }
  return table;
}
