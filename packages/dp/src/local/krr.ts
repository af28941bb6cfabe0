import { sum, weightedSampler } from "@lwpir/infotheory";
import { checkSignal, noiseChance, randomWords, tallySymbols, WORD, type Protocol } from "./protocol.ts";
import { supportEstimator, type Rates } from "./support.ts";

/** k-RR tells the truth with chance e^ε/(e^ε + k − 1). */
export function krrRates(k: number, epsilon: number): Rates {
  const lie = noiseChance((k - 1) / (Math.exp(epsilon) + k - 1));
  return { p: 1 - lie, q: lie / (k - 1) };
}

/** k-ary randomized response: send the item, or else a uniform one of the other k − 1. */
export function krr(k: number, epsilon: number): Protocol {
  const rates = krrRates(k, epsilon);
  const truthBelow = rates.p * WORD;
  const others = k - 1;
  const wordsEach = Math.floor(WORD / others);
  return {
    largestReport: [k - 1],
    counters: k,
    randomize(items, reports, random) {
      const coins = randomWords(items.length, random);
      random.fill(reports);
      for (let i = 0; i < items.length; i++) {
        let other = Math.floor(reports[i] / wordsEach);
        // The few words past the last whole multiple would favour some items.
        if (other >= others) other = random.below(others);
        const lie = other + Number(other >= items[i]);
        reports[i] = coins[i] < truthBelow ? items[i] : lie;
      }
    },
    tally: tallySymbols,
    ...supportEstimator(() => rates),
  };
}

/** Items that share an ε. */
export interface Tier<Item = number> {
  readonly epsilon: number;
  readonly items: readonly Item[];
}

/**
 * Tiered k-RR, on tiers that partition the k items. A person sends their item with chance θ, and otherwise a decoy
 * drawn, whatever they hold, with item y weighted by 1/(e^ε(y) − 1). Sensitive items are the commonest decoys, so
 * report y is e^ε(y) times as likely from a holder of y as from anybody else. With one tier this is k-RR's channel.
 */
export function tieredKrr(k: number, tiers: readonly Tier[]): Protocol {
  const odds = tiers.map(({ epsilon, items }) => items.length / Math.expm1(epsilon));
  const total = 1 + sum(odds);
  const decoyChances = odds.map((weight) => noiseChance(weight / total));
  const theta = 1 - sum(decoyChances);
  checkSignal(theta);
  const drawTier = weightedSampler([...decoyChances, theta].map((chance) => chance * WORD));
  const decoyChance = new Float64Array(k);
  tiers.forEach(({ items }, t) => items.forEach((item) => (decoyChance[item] = decoyChances[t] / items.length)));
  return {
    largestReport: [k - 1],
    counters: k,
    randomize(items, reports, random) {
      for (let i = 0; i < items.length; i++) {
        const decoys = tiers.at(drawTier(random))?.items;
        reports[i] = decoys ? decoys[random.below(decoys.length)] : items[i];
      }
    },
    tally: tallySymbols,
    groupSizes: (holders) => tiers.map(({ items }) => sum(items.map((item) => holders[item]))),
    ...supportEstimator((item) => ({ p: theta + decoyChance[item], q: decoyChance[item] })),
  };
}
