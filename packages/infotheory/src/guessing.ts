import { sum } from "./arrays.ts";
import { checkPrior, type Channel } from "./channel.ts";
import type { Distribution } from "./distribution.ts";

/** For each output y, max_x weight(x) P(y|x). */
function columnMaxima(channel: Channel, weight: (x: number) => number): Float64Array {
  const maxima = new Float64Array(channel.outputs);
  channel.rows.forEach((row, x) => {
    const scale = weight(x);
    for (let y = 0; y < maxima.length; y++) maxima[y] = Math.max(maxima[y], scale * row[y]);
  });
  return maxima;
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
