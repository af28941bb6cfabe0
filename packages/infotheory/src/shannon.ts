import { dot } from "./arrays.ts";
import { checkPrior, outputDistribution, type Channel } from "./channel.ts";
import type { Distribution } from "./distribution.ts";
import { axisList, sumOut, type Axes, type Joint } from "./joint.ts";

// Every measure and solver spends its time in entropyTerm. Math.log2 is a call that the engine cannot inline, so
// the logarithm is read from a table of 1,024 knots and finished by a series, to within an ulp or two.
const word = new DataView(new ArrayBuffer(8));
const knotInverses = new Float64Array(1024).map((_, i) => 1 / (1 + i / 1024));
const knotLogs = knotInverses.map((inverse) => 0 - Math.log2(inverse));
const scales = new Float64Array(2048).map((_, exponent) => 2 ** (1023 - exponent));
const { LOG2E } = Math;

/** −p log₂ p: what an outcome of probability p adds to an entropy, in bits. */
export function entropyTerm(p: number): number {
  if (!(p > 0)) return 0;
  word.setFloat64(0, p, true);
  const nearest = (word.getInt32(4, true) + 512) >> 10;
  const exponent = nearest >> 10;
  const knot = nearest & 1023;
  const r = p * scales[exponent] * knotInverses[knot] - 1;
  const log1p = r + r * r * (-1 / 2 + r * (1 / 3) + r * r * (-1 / 4 + r * (1 / 5)));
  return p * (1023 - exponent - knotLogs[knot] - log1p * LOG2E);
}

/** Σ −m log₂ m over masses that need not sum to 1. Summing in blocks keeps the rounding error of long arrays small. */
export function sumOfEntropyTerms(masses: Readonly<Float64Array>): number {
  let total = 0;
  for (let start = 0; start < masses.length; start += 1024) {
    const end = Math.min(start + 1024, masses.length);
    let block = 0;
    for (let i = start; i < end; i++) block += entropyTerm(masses[i]);
    total += block;
  }
  return total;
}

/** Shannon entropy, in bits. */
export function entropy(p: Distribution): number {
  return Math.max(0, sumOfEntropyTerms(p));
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

/** H(X) for the named axes taken together, by default all of them, in bits. */
export function jointEntropy(joint: Joint, x: Axes = joint.names): number {
  const names = [...new Set(axisList(x))];
  return names.length === 0 ? 0 : Math.max(0, sumOfEntropyTerms(sumOut(joint, names)));
}

/** H(X | Y), in bits. */
export function conditionalEntropy(joint: Joint, x: Axes, given: Axes): number {
  return Math.max(0, jointEntropy(joint, axisList(x, given)) - jointEntropy(joint, given));
}

/** I(X; Y), or I(X; Y | Z) with `given`, in bits. The groups of axes may overlap. */
export function mutualInformation(joint: Joint, x: Axes, y: Axes, given: Axes = []): number {
  return Math.max(0, conditionalEntropy(joint, x, given) - conditionalEntropy(joint, x, axisList(y, given)));
}
