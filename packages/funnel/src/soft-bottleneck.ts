import { entropyTerm, sumOfEntropyTerms } from "@lwpir/infotheory";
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
const SAME = 0.02;

const massOf = (centre: Float64Array): number => centre.reduce((a, b) => a + b);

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
    const mass = massOf(centre);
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
  const masses = previous.map(massOf);
  const logPriors = Float64Array.from(masses, Math.log);
  const logs = new Float64Array(secrets * clusters);
  previous.forEach((centre, u) =>
    centre.forEach((p, y) => (logs[y * clusters + u] = beta * Math.log(p / masses[u] || 1e-300))),
  );

  const sums = new Float64Array(secrets * clusters);
  const row = new Float64Array(clusters);
  let noise = 0;
  for (let x = 0; x < inputs.length; x++) {
    const { mass, joint } = inputs[x];
    row.set(logPriors);
    for (let i = 0; i < joint.cells.length; i++) {
      const [p, start] = [joint.masses[i] / mass, joint.cells[i] * clusters];
      for (let u = 0; u < clusters; u++) row[u] += p * logs[start + u];
    }
    let [top, total] = [-Infinity, 0];
    for (let u = 0; u < clusters; u++) if (row[u] > top) top = row[u];
    for (let u = 0; u < clusters; u++) total += row[u] = row[u] > top - 16 ? Math.exp(row[u] - top) : 0;
    for (let u = 0; u < clusters; u++) {
      const chance = (chances[x * clusters + u] = row[u] / total);
      if (chance === 0) continue;
      noise += mass * entropyTerm(chance);
      for (let i = 0; i < joint.cells.length; i++) sums[u * secrets + joint.cells[i]] += chance * joint.masses[i];
    }
  }

  const centres = previous.map((_, u) => sums.subarray(u * secrets, (u + 1) * secrets));
  const outputBits = sumOfEntropyTerms(Float64Array.from(centres, massOf));
  const relevanceBits = Math.max(0, privateBits + outputBits - sumOfEntropyTerms(sums));
  return { beta, clusters, chances, centres, compressionBits: Math.max(0, outputBits - noise), relevanceBits };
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
