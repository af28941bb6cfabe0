import { dot, range, seededRandom, standardNormal, sum, type Random } from "@lwpir/infotheory";
import { columnPositions, tupleIndex, WEIGHT_TOTAL, type TableMechanism } from "@lwpir/infotheory/mechanism";
import type { Metric } from "./metric.ts";
import { mapAttack, type Attack, type GapFigures } from "./problem.ts";
import { tupleDistortion, type Tabulation } from "./tabulation.ts";

/** How well a mechanism hides the private column. Its own `accuracy` and `balancedAccuracy` are after sanitising. */
export interface GapReport extends GapFigures {
  /** `exact`: the MAP adversary on the rows' own distribution. `estimate`: the best trained attacker on held-out rows. */
  readonly method: "exact" | "estimate";
  readonly metric: Metric;
  /** How many rows the figures are measured on. */
  readonly rows: number;
  /** The adversary who sees nothing. */
  readonly blind: Attack;
  /** The adversary who sees the original public columns. */
  readonly before: Attack;
  /** Where each figure after sanitising would fall for 95% of other samples of this size. */
  readonly intervals: Readonly<Record<keyof GapFigures, readonly [low: number, high: number]>>;
}

/** The exact report. */
export interface TableReport extends GapReport {
  /** Good and Turing's estimate of the share of new rows whose public tuple is not in the table. */
  readonly unseenShare: number;
}

const RESAMPLES = 200;

/** A Poisson count, by inverting its distribution, or where that is slow by the normal approximation. */
function poisson(mean: number, random: Random): number {
  if (mean > 30) return Math.max(0, mean + Math.sqrt(mean) * standardNormal(random));
  let count = 0;
  let chance = Math.exp(-mean);
  // Drawing below 1 − 2⁻³² keeps rounding from running past the tail.
  for (let left = random.uint32() / 2 ** 32; left >= chance; chance *= mean / ++count) left -= chance;
  return count;
}

/** The rows of one pair (x, y): how many, where they go, and at what mean distortion. */
interface Pair {
  readonly y: number;
  readonly count: number;
  readonly outputs: readonly number[];
  readonly chances: readonly number[];
  readonly distortion: number;
}

function pairsOf(table: Tabulation, mechanism: TableMechanism, metric: Metric): Pair[] {
  const index = tupleIndex(mechanism.inputs);
  const readAt = columnPositions([...table.public, table.private], mechanism.reads);
  const writtenAt = columnPositions(mechanism.writes, table.public);
  const released = mechanism.outputs.map((output) => writtenAt.map((position) => output[position]));
  const distortionOf = tupleDistortion(table, metric);
  return table.inputs.flatMap((input, x) =>
    table.joint[x].flatMap((count, y) => {
      if (count === 0) return [];
      const release = mechanism.releases[index.find([...input, table.secrets[y]], readAt)];
      if (!release) throw new RangeError(`the mechanism does not know ${JSON.stringify([...input, table.secrets[y]])}`);
      const chances = release.weights.map((weight) => weight / WEIGHT_TOTAL);
      const distortion = sum(release.outputs.map((output, i) => chances[i] * distortionOf(input, released[output])));
      return { y, count, outputs: release.outputs, chances, distortion };
    }),
  );
}

/**
 * Exact figures of a table mechanism, from the integer weights that it samples with. The intervals come from a Poisson
 * bootstrap in which the mechanism stays and the adversary adapts, so they show what it owes to this very sample.
 */
export function tableReport(table: Tabulation, mechanism: TableMechanism, metric: Metric = "rows"): TableReport {
  const pairs = pairsOf(table, mechanism, metric);
  const secrets = table.secrets.length;
  const cells = new Float64Array(mechanism.outputs.length * secrets);
  const released = mechanism.outputs.map((_, output) => cells.subarray(output * secrets, (output + 1) * secrets));
  // Every resample walks all the pairs, which is several times faster through flat arrays than through objects.
  const owners = Int32Array.from(pairs.flatMap(({ outputs }, p) => outputs.map(() => p)));
  const targets = Int32Array.from(pairs.flatMap(({ outputs, y }) => outputs.map((output) => output * secrets + y)));
  const chances = Float64Array.from(pairs.flatMap((pair) => pair.chances));
  const distortions = Float64Array.from(pairs, (pair) => pair.distortion);
  const observed = Float64Array.from(pairs, (pair) => pair.count);
  function figures(counts: Float64Array): GapFigures {
    cells.fill(0);
    for (let i = 0; i < owners.length; i++) cells[targets[i]] += counts[owners[i]] * chances[i];
    return { ...mapAttack(released), distortion: dot(counts, distortions) / sum(counts) };
  }

  const random = seededRandom(0);
  const counts = new Float64Array(observed.length);
  function resample(): GapFigures {
    for (let p = 0; p < counts.length; p++) counts[p] = poisson(observed[p], random);
    return sum(counts) > 0 ? figures(counts) : resample();
  }
  const resamples = range(RESAMPLES).map(resample);
  function interval(name: keyof GapFigures): [number, number] {
    const sorted = resamples.map((sample) => sample[name]).sort((a, b) => a - b);
    return [sorted[0.025 * RESAMPLES], sorted[0.975 * RESAMPLES - 1]];
  }

  const totals = table.joint.map(sum);
  return {
    ...figures(observed),
    method: "exact",
    metric,
    rows: sum(totals),
    blind: mapAttack([table.secrets.map((_, y) => sum(table.joint.map((row) => row[y])))]),
    before: mapAttack(table.joint),
    intervals: {
      accuracy: interval("accuracy"),
      balancedAccuracy: interval("balancedAccuracy"),
      distortion: interval("distortion"),
    },
    unseenShare: totals.filter((total) => total === 1).length / sum(totals),
  };
}
