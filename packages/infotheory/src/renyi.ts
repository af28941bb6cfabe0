import { max, sum } from "./arrays.ts";
import type { Channel } from "./channel.ts";
import type { Distribution } from "./distribution.ts";
import { checkComparable } from "./divergence.ts";
import { reverse } from "./joint.ts";

/**
 * The exponential mean (1/t) log₂ Σ w 2^(t·v), of which every measure here is a case. It is the ordinary mean at
 * t = 0 and the extreme value at t = ±∞, and stays accurate near all three.
 */
function exponentialMean(weights: Distribution, valueOf: (i: number) => number, t: number): number {
  const w = weights.filter((weight) => weight > 0);
  const v = weights.map((weight, i) => (weight > 0 ? valueOf(i) : 0)).filter((_, i) => weights[i] > 0);
  if (t === 0) return sum(v.map((value, i) => w[i] * value));

  const extreme = t > 0 ? max(v) : -max(v.map((value) => -value));
  if (!Number.isFinite(t) || !Number.isFinite(extreme)) return extreme;
  const exponents = v.map((value) => t * (value - extreme) * Math.LN2);
  const shortfall = sum(exponents.map((exponent, i) => w[i] * Math.expm1(exponent)));
  if (shortfall > -0.5) return extreme + Math.log1p(shortfall) / (t * Math.LN2);
  return extreme + Math.log2(sum(exponents.map((exponent, i) => w[i] * Math.exp(exponent)))) / t;
}

function checkOrder(order: number): void {
  if (!(order >= 0)) throw new RangeError(`the order is ${order}, but must be from 0 to Infinity`);
}

/** Rényi entropy, in bits. Order 0 is Hartley's entropy, 1 Shannon's, 2 collision entropy and Infinity min-entropy. */
export function renyiEntropy(p: Distribution, order: number): number {
  checkOrder(order);
  return Math.max(0, -exponentialMean(p, (i) => Math.log2(p[i]), order - 1));
}

/** Rényi divergence D_α(p ‖ q), in bits. Order 1 is the Kullback-Leibler divergence. */
export function renyiDivergence(p: Distribution, q: Distribution, order: number): number {
  checkOrder(order);
  checkComparable(p, q);
  return Math.max(
    0,
    exponentialMean(p, (i) => Math.log2(p[i]) - Math.log2(q[i]), order - 1),
  );
}

/** The mean over outputs, of order α, of a measure of the posterior. */
function meanOverPosteriors(
  prior: Distribution,
  channel: Channel,
  order: number,
  measure: (posterior: Distribution) => number,
): number {
  checkOrder(order);
  const back = reverse(prior, channel);
  return exponentialMean(back.prior, (y) => measure(back.channel.rows[y]), 1 - 1 / Math.abs(order));
}

/** Arimoto's conditional entropy H_α(X | Y) of a channel's input given its output, in bits. */
export function arimotoConditionalEntropy(prior: Distribution, channel: Channel, order: number): number {
  return Math.max(0, -meanOverPosteriors(prior, channel, order, (posterior) => -renyiEntropy(posterior, order)));
}

/** Arimoto's information H_α(X) − H_α(X | Y), in bits. Order Infinity is the min-entropy leakage. */
export function arimotoInformation(prior: Distribution, channel: Channel, order: number): number {
  return Math.max(0, renyiEntropy(prior, order) - arimotoConditionalEntropy(prior, channel, order));
}

/** Sibson's information, in bits. Order Infinity is the maximal leakage from the inputs that the prior allows. */
export function sibsonInformation(prior: Distribution, channel: Channel, order: number): number {
  return Math.max(
    0,
    meanOverPosteriors(prior, channel, order, (posterior) => renyiDivergence(posterior, prior, order)),
  );
}
