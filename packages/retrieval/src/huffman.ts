/** Bits in each word of a shortest prefix code for outcomes of the given weights (Huffman 1952). */
export function huffmanLengths(weights: ArrayLike<number>): number[] {
  const leaves = weights.length;
  const mass = Array.from(weights);
  const order = mass.map((_, i) => i).sort((a, b) => mass[a] - mass[b]);
  const parent: number[] = [];
  // Merged nodes arise in rising order, so the lightest node is at the front of one of two queues.
  let [nextLeaf, nextMerged] = [0, leaves];
  const takeLightest = (): number => {
    const isLeaf = nextLeaf < leaves && (nextMerged === mass.length || mass[order[nextLeaf]] <= mass[nextMerged]);
    const node = isLeaf ? order[nextLeaf++] : nextMerged++;
    parent[node] = mass.length;
    return mass[node];
  };
  while (mass.length < 2 * leaves - 1) mass.push(takeLightest() + takeLightest());
  const depth = mass.map(() => 0);
  for (let node = mass.length - 2; node >= 0; node--) depth[node] = depth[parent[node]] + 1;
  return depth.slice(0, leaves);
}
