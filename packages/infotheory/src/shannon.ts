import { dot } from "./arrays.ts";
import { checkPrior, outputDistribution, type Channel } from "./channel.ts";
import type { Distribution } from "./distribution.ts";

/** −p log₂ p: what an outcome of probability p adds to an entropy, in bits. */
export function entropyTerm(p: number): number {
  return p > 0 ? -p * Math.log2(p) : 0;
}

/** Shannon entropy, in bits. */
export function entropy(p: Distribution): number {
  let total = 0;
  for (let i = 0; i < p.length; i++) total += entropyTerm(p[i]);
  return total;
}

/** Entropy of a coin that shows heads with probability p, in bits. */
export function binaryEntropy(p: number): number {
  if (!(p >= 0 && p <= 1)) throw new RangeError(`probability is ${p}, but must be from 0 to 1`);
  return entropyTerm(p) + entropyTerm(1 - p);
}

/** Mutual information between a channel's input and output, in bits. */
export function channelInformation(prior: Distribution, channel: Channel): number {
  checkPrior(prior, channel);
  return Math.max(0, entropy(outputDistribution(prior, channel)) - dot(prior, channel.rows.map(entropy)));
}
