import { range, sum } from "@lwpir/infotheory";
import { blindWitness, type Witness } from "./dual.ts";
import type { Instance } from "./problem.ts";

/*
 * The dependent form under 0/1 distortion needs no solver. Picture a bar of height gain(y) · P(x, y) for each y at each
 * x: the adversary collects the tallest bar at every x. Cutting the bars at x down to a ceiling costs the mass cut off,
 * and that mass fits under the other ceilings as long as they sum to the blind guess's gain or more. What remains is a
 * fractional knapsack: lower the ceilings first where the least mass stands above them.
 */

/** Mass sent from each pair to each output: `flows[x][y]` maps x̂ to a multiple of P(x̂ | x, y). */
export type Flows = Map<number, number>[][];

/** For each x, the private values from the tallest bar down. */
function rankBars({ joint, gains }: Instance): number[][] {
  return joint.map((row) => range(row.length).sort((a, b) => gains[b] * row[b] - gains[a] * row[a]));
}

/** The stretches between neighbouring bars, by the distortion that it costs to lower a ceiling one unit through them. */
function stretchesByRate({ joint, gains }: Instance, ranks: number[][]): [number, { x: number; depth: number }[]][] {
  const stretches = new Map<number, { x: number; depth: number }[]>();
  ranks.forEach((order, x) => {
    const heights = [...order.map((y) => gains[y] * joint[x][y]), 0];
    let rate = 0;
    order.forEach((y, rank) => {
      rate += 1 / gains[y];
      const depth = heights[rank] - heights[rank + 1];
      if (depth > 0) (stretches.get(rate) ?? stretches.set(rate, []).get(rate))?.push({ x, depth });
    });
  });
  return [...stretches].sort(([a], [b]) => a - b);
}

/** The optimal ceilings, and the price of distortion, which is 0 once the adversary is as good as blind. */
function lowerCeilings(instance: Instance, ranks: number[][], budget: number): { ceilings: number[]; price: number } {
  const { joint, gains, blind } = instance;
  const ceilings = ranks.map(([y], x) => gains[y] * joint[x][y]);
  let advantage = sum(ceilings) - blind;
  let unspent = budget;
  for (const [rate, stretches] of stretchesByRate(instance, ranks)) {
    const available = sum(stretches.map(({ depth }) => depth));
    const lowered = Math.max(0, Math.min(available, advantage, unspent / rate));
    // Equally cheap stretches share the change, so that no value is singled out by its place in the table.
    for (const { x, depth } of stretches) ceilings[x] -= (depth * lowered) / available;
    advantage -= lowered;
    unspent -= lowered * rate;
    if (advantage <= 0) break;
    if (lowered < available) return { ceilings, price: 1 / rate };
  }
  return { ceilings, price: 0 };
}

/** Spreads the mass of y that is cut off over the room under the other ceilings, each in proportion to its room. */
function moveExcess({ joint, gains }: Instance, ceilings: number[], y: number, flows: Flows): void {
  const excess = joint.map((row, x) => Math.max(0, row[y] - ceilings[x] / gains[y]));
  const room = joint.map((row, x) => Math.max(0, ceilings[x] / gains[y] - row[y]));
  const share = Math.min(1, sum(excess) / sum(room));
  // Pairing senders with receivers in order keeps the table sparse.
  let receiver = -1;
  let wanted = 0;
  excess.forEach((cut, x) => {
    let rest = cut;
    while (rest > 0 && (wanted > 0 || receiver + 1 < room.length)) {
      if (!(wanted > 0)) wanted = share * room[++receiver];
      const sent = Math.min(rest, wanted);
      if (!(sent > 0)) continue;
      flows[x][y].set(receiver, sent);
      rest -= sent;
      wanted -= sent;
    }
    const kept = joint[x][y] - cut + rest;
    if (kept > 0) flows[x][y].set(x, kept);
  });
}

/** Solves the dependent form under 0/1 distortion, in the time that it takes to sort each row of the joint. */
export function solveByLevelling(instance: Instance, budget: number): { flows: Flows; witness: Witness } {
  const { joint, prior, gains } = instance;
  const ranks = rankBars(instance);
  const { ceilings, price } = lowerCeilings(instance, ranks, budget);
  const flows = joint.map(() => prior.map(() => new Map<number, number>()));
  prior.forEach((_, y) => moveExcess(instance, ceilings, y, flows));
  if (price === 0) return { flows, witness: blindWitness(instance) };

  // The adversary bets on the tallest bars, but never so much on one that moving it away would pay.
  const guesses = ranks.map((order) => {
    const guess = prior.map(() => 0);
    let rest = 1;
    for (const y of order) rest -= guess[y] = Math.min(rest, price / gains[y]);
    return guess;
  });
  return { flows, witness: { guesses, price } };
}
