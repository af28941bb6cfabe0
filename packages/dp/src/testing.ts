import { range, seededRandom, type Random } from "@lwpir/infotheory";
import type { MechanismName, Settings } from "./index.ts";

/** Every domain size with every ε. */
export const grid = [2, 14, 252, 1000, 1024].flatMap((k) => [0.1, 1, 2, 5, 10].map((epsilon) => [k, epsilon]));

/** The items that relaxations single out in tests: the first third. */
export const firstThird = (k: number) => range(Math.ceil(k / 3));

/** Settings for any mechanism. The first third is the heavy tier, a block, sensitive, or a tier with ε, against 2ε. */
export function settingsFor(mechanism: MechanismName, k: number, epsilon: number): Settings {
  const items = firstThird(k);
  const own: Partial<Record<MechanismName, object>> = {
    split: { heavy: items },
    block: { blocks: [items] },
    "high-low": { sensitive: items },
    "tiered-krr": { tiers: [{ epsilon, items }], epsilon: 2 * epsilon },
  };
  return { mechanism, domain: k, epsilon, ...own[mechanism] };
}

/** A source whose calls of `fill` write what `word` says, given the number of the call and the position. */
export function scripted(word: (call: number, i: number) => number, rest: Partial<Random> = {}): Random {
  let call = 0;
  const fill = (words: Uint32Array) => {
    for (let i = 0; i < words.length; i++) words[i] = word(call, i);
    call++;
  };
  return { ...fallback, fill, ...rest };
}
const fallback = seededRandom(0);

/** The least 32-bit word at which `holds` turns false, as a share of all words. */
export function shareOfWords(holds: (word: number) => boolean): number {
  let [low, high] = [0, 2 ** 32];
  while (low < high) {
    const middle = Math.floor((low + high) / 2);
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low / 2 ** 32;
}

/** Mean and variance of `n` draws. */
export function moments(n: number, draw: () => number) {
  const draws = range(n).map(() => draw());
  const mean = draws.reduce((a, b) => a + b) / n;
  return { mean, variance: draws.reduce((total, x) => total + (x - mean) ** 2, 0) / (n - 1) };
}
