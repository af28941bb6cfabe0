import { argmax, dot, max, sum } from "./arrays.ts";
import { checkPrior, type Channel } from "./channel.ts";
import type { Distribution } from "./distribution.ts";
import { reverse } from "./joint.ts";

/** For each output y, max_x weight(x) P(y|x). */
function columnMaxima(channel: Channel, weight: (x: number) => number): Float64Array {
  const maxima = new Float64Array(channel.outputs);
  channel.rows.forEach((row, x) => {
    const scale = weight(x);
    for (let y = 0; y < maxima.length; y++) maxima[y] = Math.max(maxima[y], scale * row[y]);
  });
  return maxima;
}

/** Chance that the best single guess is right: max_x P(x). */
export function vulnerability(p: Distribution): number {
  return max(p);
}

/** Min-entropy −log₂ max_x P(x), in bits. */
export function minEntropy(p: Distribution): number {
  return Math.max(0, -Math.log2(vulnerability(p)));
}

/** The maximum a posteriori guess of the input, for each output. A tie goes to the first input. */
export function mapRule(prior: Distribution, channel: Channel): number[] {
  return reverse(prior, channel).channel.rows.map(argmax);
}

/**
 * Chance that the best single guess of the input is right, given the output: Σ_y max_x P(x) P(y|x).
 * Also called conditional vulnerability.
 */
export function guessingProbability(prior: Distribution, channel: Channel): number {
  checkPrior(prior, channel);
  return sum(columnMaxima(channel, (x) => prior[x]));
}

/** Maximal leakage log₂ Σ_y max_x P(y|x), in bits: the most that the output multiplies any guess's chance by. */
export function maximalLeakage(channel: Channel): number {
  return Math.max(0, Math.log2(sum(columnMaxima(channel, () => 1))));
}

/** Min-entropy leakage (Smith 2009), in bits: log₂ of the factor by which the output raises the best guess's chance. */
export function minEntropyLeakage(prior: Distribution, channel: Channel): number {
  return Math.max(0, Math.log2(guessingProbability(prior, channel) / vulnerability(prior)));
}

/** Expected number of guesses until the right one, trying the likeliest outcomes first (Massey 1994). */
export function guessingEntropy(p: Distribution): number {
  return sum(p.toSorted().map((probability, rank) => probability * (p.length - rank)));
}

/** Expected number of guesses of the input, given the output. */
export function conditionalGuessingEntropy(prior: Distribution, channel: Channel): number {
  const back = reverse(prior, channel);
  return dot(back.prior, back.channel.rows.map(guessingEntropy));
}

/**
 * The least ε for which the channel is ε-locally differentially private: max ln P(y|x)/P(y|x′), in nats.
 * It is infinite if some output rules out an input.
 */
export function channelEpsilon(channel: Channel): number {
  const ratios = columnMaxima(channel, () => 1).map((largest, y) => {
    const least = channel.rows.reduce((low, row) => Math.min(low, row[y]), largest);
    return largest > 0 ? Math.log(largest) - Math.log(least) : 0;
  });
  return max(ratios);
}
