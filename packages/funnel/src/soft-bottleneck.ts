import { sum, sumOfEntropyTerms } from "@lwpir/infotheory";
import { addTo, type Output, type Problem } from "./problem.ts";

/** A randomised bottleneck. `chances[x · clusters + u]` is P(u | x). */
export interface SoftClusters {
  readonly beta: number;
  readonly clusters: number;
  readonly chances: Float64Array;
  /** P(u, y), for each u. */
  readonly centres: readonly Float64Array[];
  /** I(X; U) and I(Y; U), in bits. */
  readonly compressionBits: number;
  readonly relevanceBits: number;
}

const MAX_STEPS = 100;
/** The search stops when a step improves I(X; U) − β I(Y; U) by less than this many bits. */
const TOLERANCE = 1e-4;
/** Clusters whose posteriors differ by less than this, in L¹ distance times √β, have become one. */
const SAME = 0.2;
/** A cluster this many nats less likely than an input's best is not used for it. */
const NEGLIGIBLE = 10;

/** P(u, y) for each output. */
export function centresOf({ secrets }: Problem, outputs: readonly Output[]): Float64Array[] {
  return outputs.map((output) => {
    const centre = new Float64Array(secrets);
    for (const [input, chance] of output) addTo(centre, input.joint, chance);
    return centre;
  });
}

/** Drops empty clusters and joins those that have met, since each step's time is proportional to their number. */
function distinct(centres: readonly Float64Array[], beta: number): Float64Array[] {
  const kept: { posterior: Float64Array; centre: Float64Array }[] = [];
  for (const centre of centres) {
    const mass = sum(centre);
    if (mass < 1e-9) continue;
    const posterior = centre.map((value) => value / mass);
    const twin = kept.find((other) => {
      let distance = 0;
      for (let y = 0; y < posterior.length; y++) distance += Math.abs(posterior[y] - other.posterior[y]);
      return distance * Math.sqrt(beta) < SAME;
    });
    if (twin) centre.forEach((value, y) => (twin.centre[y] += value));
    else kept.push({ posterior, centre: centre.slice() });
  }
  return kept.map(({ centre }) => centre);
}

/** One step: P(u | x) ∝ P(u) · exp(−β D(P(y|x) ‖ P(y|u))), and the centres that follow. */
function reassign(
  { inputs, secrets, privateBits }: Problem,
  previous: readonly Float64Array[],
  beta: number,
  chances: Float64Array,
): SoftClusters {
  const clusters = previous.length;
  const logPriors = new Float64Array(clusters);
  const logs = new Float64Array(clusters * secrets);
  for (let u = 0; u < clusters; u++) {
    const mass = sum(previous[u]);
    logPriors[u] = Math.log(mass);
    for (let y = 0; y < secrets; y++) logs[u * secrets + y] = beta * Math.log(previous[u][y] / mass || 1e-300);
  }

  const sums = new Float64Array(clusters * secrets);
  const logits = new Float64Array(clusters);
  let noiseNats = 0;
  for (let x = 0; x < inputs.length; x++) {
    const {
      mass,
      joint: { cells, masses },
    } = inputs[x];
    let top = -Infinity;
    for (let u = 0; u < clusters; u++) {
      let fit = 0;
      for (let i = 0; i < cells.length; i++) fit += masses[i] * logs[u * secrets + cells[i]];
      logits[u] = logPriors[u] + fit / mass;
      if (logits[u] > top) top = logits[u];
    }
    const row = x * clusters;
    let total = 0;
    let surprise = 0;
    for (let u = 0; u < clusters; u++) {
      const weight = top - logits[u] < NEGLIGIBLE ? Math.exp(logits[u] - top) : 0;
      if (weight > 0) surprise += weight * (top - logits[u]);
      total += chances[row + u] = weight;
    }
    noiseNats += mass * (Math.log(total) + surprise / total);
    for (let u = 0; u < clusters; u++) {
      if (chances[row + u] === 0) continue;
      const chance = (chances[row + u] /= total);
      for (let i = 0; i < cells.length; i++) sums[u * secrets + cells[i]] += chance * masses[i];
    }
  }

  const centres = previous.map((_, u) => sums.subarray(u * secrets, (u + 1) * secrets));
  const outputBits = sumOfEntropyTerms(Float64Array.from(centres, sum));
  const relevanceBits = Math.max(0, privateBits + outputBits - sumOfEntropyTerms(sums));
  return {
    beta,
    clusters,
    chances,
    centres,
    compressionBits: Math.max(0, outputBits - noiseNats / Math.LN2),
    relevanceBits,
  };
}

/** A local minimum of I(X; U) − β I(Y; U) near the centres `start` (Tishby, Pereira and Bialek 1999). */
export function relax(problem: Problem, start: readonly Float64Array[], beta: number): SoftClusters {
  const centres = distinct(start, beta);
  const chances = new Float64Array(problem.inputs.length * centres.length);
  let soft = reassign(problem, centres, beta, chances);
  for (let step = 1; step < MAX_STEPS; step++) {
    const before = soft;
    soft = reassign(problem, soft.centres, beta, chances);
    const gain = before.compressionBits - soft.compressionBits - beta * (before.relevanceBits - soft.relevanceBits);
    if (gain < TOLERANCE) break;
  }
  return soft;
}

/** The outputs of `soft`, used with chance `share`. Otherwise the input is erased, so both figures scale by `share`. */
export function softOutputs(
  { inputs }: Problem,
  { centres, clusters, chances }: SoftClusters,
  share: number,
): Output[] {
  const outputs = centres.map((_, u) => inputs.map((input, x) => [input, share * chances[x * clusters + u]] as const));
  outputs.push(inputs.map((input) => [input, 1 - share]));
  return outputs.map((entries) => new Map(entries.filter(([, chance]) => chance > 0))).filter(({ size }) => size > 0);
}
