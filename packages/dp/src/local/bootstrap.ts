import { integerWeights, range, sum } from "@lwpir/infotheory";
import { checkWhole } from "../checks.ts";
import type { Aggregator } from "./aggregator.ts";
import { calibrate } from "./calibrate.ts";
import { combine } from "./combine.ts";
import type { Parameters } from "./parameters.ts";

/**
 * The commonest items, as positions. By default there are as many as minimise the split domain's error, which is
 * proportional to the mean size of the tier that a person is in; but each tier keeps two items at least, since an
 * item alone in its tier is revealed.
 */
export function heavyHitters(frequencies: ArrayLike<number>, count?: number): number[] {
  const k = frequencies.length;
  checkWhole("the size of a domain that is to be split", k, 4);
  const ranked = range(k).sort((a, b) => frequencies[b] - frequencies[a]);
  if (count !== undefined) {
    checkWhole("the number of heavy hitters", count, 2, k - 2);
    return ranked.slice(0, count);
  }
  const total = sum(frequencies);
  let best = { count: 2, tierSize: Infinity };
  for (let heavy = 2, share = frequencies[ranked[0]]; heavy <= k - 2; heavy++) {
    share += frequencies[ranked[heavy - 1]];
    const tierSize = heavy * share + (k - heavy) * (total - share);
    if (tierSize < best.tierSize) best = { count: heavy, tierSize };
  }
  return ranked.slice(0, best.count);
}

/** How many of the people each round should ask: twice as many as the round before. */
export function roundSizes(people: number, rounds: number): number[] {
  checkWhole("the number of rounds", rounds, 1, 30);
  checkWhole(`the number of people for ${rounds} rounds`, people, 2 ** rounds - 1);
  return integerWeights(
    range(rounds).map((round) => 2 ** round),
    people,
  );
}

/**
 * One step of the iterative bootstrap: the parameters of the next round, which splits the domain at the heavy hitters
 * of all the rounds so far. Each round must ask people who have not been asked before, since a second report spends ε
 * again, and tiers that differ between rounds narrow an item down.
 */
export function nextRound(rounds: readonly Aggregator[], heavyCount?: number): Parameters {
  const heavy = heavyHitters(calibrate(combine(rounds)), heavyCount).sort((a, b) => a - b);
  const { domain, epsilon } = rounds[rounds.length - 1].parameters;
  return { mechanism: "split", domain, epsilon, heavy };
}
