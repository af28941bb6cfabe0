import { dot, range, sum } from "./arrays.ts";
import { blahutArimoto, stoppingRule, type Stopping } from "./blahut-arimoto.ts";
import type { Certificate } from "./certificate.ts";
import { channelFromRows, type Channel } from "./channel.ts";
import { normalize, type Distribution } from "./distribution.ts";
import { multiply, packMatrix, transpose } from "./matrix.ts";
import { channelInformation } from "./shannon.ts";

/** `costs[x][y]` is the distortion of reproducing x as y. It need not be square, and Infinity forbids a pair. */
export type DistortionMatrix = readonly ArrayLike<number>[];

/** A test channel, what it achieves, and how far from the best that can be. */
export interface RateDistortion {
  readonly channel: Channel;
  /** Mutual information between source and reproduction, in bits. */
  readonly rate: number;
  /** Expected distortion. */
  readonly distortion: number;
  /** Holds the minimum that was asked for, in bits. `channel` attains `upper`. */
  readonly certificate: Certificate;
  /** Whether the certificate is as narrow as was asked. */
  readonly converged: boolean;
}

/** The distortion that is 0 for the right one of `outcomes` values, and 1 for any other. */
export function hammingDistortion(outcomes: number): number[][] {
  return range(outcomes).map((x) => range(outcomes).map((y) => (x === y ? 0 : 1)));
}

/** Each outcome's least distortion. Throws unless `costs` is a distortion matrix for that many outcomes. */
export function leastDistortions(outcomes: number, costs: DistortionMatrix): number[] {
  if (costs.length !== outcomes) {
    throw new RangeError(`the source has ${outcomes} outcomes but the distortion matrix has ${costs.length} rows`);
  }
  return costs.map((row, x) => {
    if (row.length !== costs[0].length) {
      throw new RangeError(`distortion row ${x} has ${row.length} entries but row 0 has ${costs[0].length}`);
    }
    let least = Infinity;
    for (let y = 0; y < row.length; y++) least = Math.min(least, row[y]);
    if (!(least >= 0)) throw new RangeError(`distortion row ${x} holds ${least}, but must be from 0 to Infinity`);
    return least;
  });
}

/** The least distortion of each outcome that can occur, which must be finite. */
function floorsOf(source: Distribution, costs: DistortionMatrix): number[] {
  return leastDistortions(source.length, costs).map((least, x) => {
    if (least < Infinity) return least;
    if (source[x] > 0) throw new RangeError(`outcome ${x} can occur, but has no reproduction of finite distortion`);
    return 0;
  });
}

function achieved(
  source: Distribution,
  costs: DistortionMatrix,
  rows: readonly ArrayLike<number>[],
): Pick<RateDistortion, "channel" | "rate" | "distortion"> {
  const channel = channelFromRows(rows);
  const expected = (x: number): number => sum(channel.rows[x].map((p, y) => (p > 0 ? p * costs[x][y] : 0)));
  const distortion = sum(source.map((p, x) => (p > 0 ? p * expected(x) : 0)));
  return { channel, rate: channelInformation(source, channel), distortion };
}

/**
 * The point of the rate-distortion curve that minimises rate + slope · distortion, with `slope` in bits per unit of
 * distortion. The certificate holds that minimum, so R(D) ≥ certificate.lower − slope · D for every D.
 */
export function rateDistortionPoint(
  source: Distribution,
  costs: DistortionMatrix,
  slope: number,
  stopping: Stopping = {},
): RateDistortion {
  if (!(slope >= 0 && slope < Infinity)) throw new RangeError(`slope is ${slope}, but must be finite and at least 0`);
  const floors = floorsOf(source, costs);
  const outputs = costs[0].length;
  // Measured from its row's least distortion, a weight cannot underflow for a whole row. Those too small to matter
  // are dropped, since subnormal numbers are slow.
  const kernel = packMatrix(source.length, outputs, (x, y) => {
    if (source[x] === 0) return 1;
    const exponent = slope * (costs[x][y] - floors[x]);
    return costs[x][y] < Infinity && exponent < 400 ? 2 ** -exponent : 0;
  });
  const transposed = transpose(kernel);
  const partition = new Float64Array(source.length);

  function evaluate(output: Distribution, gains: Float64Array): number {
    multiply(kernel, output, partition);
    let value = 0;
    for (let x = 0; x < source.length; x++) {
      value += source[x] * Math.log2(partition[x]);
      partition[x] = source[x] / partition[x];
    }
    multiply(transposed, partition, gains);
    return value;
  }

  const { best, certificate, converged } = blahutArimoto(outputs, evaluate, stopping);
  const rows = range(source.length).map((x) => normalize(best.map((q, y) => q * kernel.values[x * outputs + y])));
  const point = achieved(source, costs, rows);
  const upper = point.rate + slope * point.distortion;
  const lower = Math.min(upper, slope * dot(source, floors) - certificate.upper);
  return { ...point, certificate: { lower, upper }, converged };
}

const MAX_SLOPES = 60;

/** R(D): the least rate, in bits, at an expected distortion of at most `distortion`. The certificate holds R(D). */
export function rateDistortion(
  source: Distribution,
  costs: DistortionMatrix,
  distortion: number,
  stopping: Stopping = {},
): RateDistortion {
  const { tolerance, maxSteps } = stoppingRule(stopping);
  const inner = { tolerance: tolerance / 2, maxSteps };
  const floors = floorsOf(source, costs);
  const least = dot(source, floors);
  if (!(distortion >= least * (1 - 1e-12))) {
    throw new RangeError(`distortion is ${distortion}, but no reproduction has less than ${least}`);
  }
  const onlyBest = costs.map((row, x) => Array.from(row, (cost) => (cost > floors[x] ? Infinity : cost)));
  let left = rateDistortionPoint(source, onlyBest, 0, inner);
  if (distortion <= left.distortion) return left;
  let right = rateDistortionPoint(source, costs, 0, inner);
  if (distortion >= right.distortion) return right;

  // The curve is convex: it lies under the chord from left to right, and over every tangent. Each step finds the
  // tangent parallel to the chord, which also copes with straight stretches, where bisecting the slope would not.
  let lower = Math.max(0, right.certificate.lower);
  for (let step = 0; step < MAX_SLOPES; step++) {
    const slope = Math.max(0, (left.rate - right.rate) / (right.distortion - left.distortion));
    const chord = right.rate + slope * right.distortion;
    if (chord - slope * distortion - lower <= tolerance) break;
    const point = rateDistortionPoint(source, costs, slope, inner);
    lower = Math.max(lower, point.certificate.lower - slope * distortion);
    // Once a point gains less than its own uncertainty, further slopes cannot help.
    if (chord - point.certificate.upper <= point.certificate.upper - point.certificate.lower) break;
    if (point.distortion <= distortion) left = point;
    else right = point;
  }
  const share = (distortion - left.distortion) / (right.distortion - left.distortion);
  const rows = left.channel.rows.map((row, x) => row.map((p, y) => (1 - share) * p + share * right.channel.rows[x][y]));
  const mixed = achieved(source, costs, rows);
  const certificate = { lower: Math.min(lower, mixed.rate), upper: mixed.rate };
  return { ...mixed, certificate, converged: mixed.rate - lower <= tolerance };
}
