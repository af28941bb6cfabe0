import { argmax, max, seededRandom, sum } from "@lwpir/infotheory";
import {
  columnPositions,
  isNumeric,
  sanitizer,
  type Dataset,
  type NetworkMechanism,
} from "@lwpir/infotheory/mechanism";
import { loadBackend } from "@lwpir/models";
import { forwardPass } from "@lwpir/models/gap";
import { rowDistortion, type Attack, type GapReport, type Metric, type Roles } from "@lwpir/theory/gap";
import { freshAttackers, type Attacker } from "./attackers.ts";
import type { RowSplit } from "./split.ts";

/** The estimated report. A cleverer attacker, or one with more rows, may do better than these. */
export interface NetworkReport extends GapReport {
  /** Every attacker of the sanitised rows. */
  readonly attackers: readonly Attacker[];
  /** How well the best model predicts the `target` column, when trained and tested on original and on sanitised rows. */
  readonly utility?: {
    readonly column: string;
    readonly blind: number;
    readonly before: number;
    readonly after: number;
  };
}

/** What is measured. */
export interface ReportOptions {
  /** The one that the mechanism was trained for (default `cells`). */
  readonly metric?: Metric;
  /** A column of labels, neither public nor private, that the release should still predict. */
  readonly target?: string;
  readonly seed?: number;
}

/** 97.5% of a normal distribution lies below this many deviations. */
const Z = 1.96;
const MIN_HELD_OUT = 20;
const MAX_HELD_OUT = 50_000;

function best(attackers: readonly Attack[]): Attack {
  return {
    accuracy: max(attackers.map(({ accuracy }) => accuracy)),
    balancedAccuracy: max(attackers.map(({ balancedAccuracy }) => balancedAccuracy)),
  };
}

/** Wilson's 95% interval for a share of `rows` rows. */
function wilson(share: number, rows: number): [number, number] {
  const extra = (Z * Z) / rows;
  const margin = Math.sqrt(extra * (share * (1 - share) + extra / 4));
  return [(share + extra / 2 - margin) / (1 + extra), (share + extra / 2 + margin) / (1 + extra)];
}

const around = (value: number, error: number, most = Infinity): [number, number] => [
  Math.max(0, value - Z * error),
  Math.min(most, value + Z * error),
];

/** The mean distortion between rows and their releases, whose first columns are the features, and its standard error. */
function measureDistortion(
  { features }: NetworkMechanism,
  metric: Metric,
  original: Dataset,
  released: Dataset,
): [number, number] {
  const between = rowDistortion(
    metric,
    features.map((feature) => (isNumeric(feature) ? feature.deviation : undefined)),
  );
  const positions = columnPositions(
    original.columns,
    features.map(({ name }) => name),
  );
  const costs = original.rows.map((row, i) =>
    between(
      positions.map((position) => row[position]),
      released.rows[i],
    ),
  );
  const mean = sum(costs) / costs.length;
  return [mean, Math.sqrt(sum(costs.map((cost) => (cost - mean) ** 2))) / costs.length];
}

/**
 * Prepares to report on network mechanisms that were trained on `whole.training`. For each, the returned function
 * sanitises both parts as `apply` would, trains fresh attackers on the first, and measures on the held-out one.
 * It uses at most the first 200,000 and 50,000 of their rows.
 */
export async function networkReporter(
  whole: RowSplit,
  roles: Roles,
  { metric = "cells", target, seed = 0 }: ReportOptions = {},
): Promise<(mechanism: NetworkMechanism) => Promise<NetworkReport>> {
  const first = ({ columns, rows }: Dataset, count: number): Dataset => ({ columns, rows: rows.slice(0, count) });
  const split = { training: first(whole.training, 4 * MAX_HELD_OUT), heldOut: first(whole.heldOut, MAX_HELD_OUT) };
  const rows = split.heldOut.rows.length;
  if (rows < MIN_HELD_OUT) {
    throw new RangeError(
      `${rows} rows are held out, but a report needs ${MIN_HELD_OUT}, and so a table five times that`,
    );
  }
  if (target !== undefined && [...roles.public, roles.private].includes(target)) {
    throw new RangeError(`the target "${target}" must be neither public nor private`);
  }
  await loadBackend();
  const predict = (data: RowSplit, column: string): Promise<Attacker[]> =>
    freshAttackers(data, { ...roles, private: column }, seed);
  const before = await predict(split, roles.private);
  const useful = target === undefined ? undefined : { column: target, models: await predict(split, target) };

  return async (mechanism) => {
    const keep = useful ? [roles.private, useful.column] : [roles.private];
    const sanitize = sanitizer(mechanism, { keep, forward: forwardPass, random: seededRandom(seed) });
    const released = { training: sanitize(split.training), heldOut: sanitize(split.heldOut) };
    const attackers = await predict(released, roles.private);
    const after = best(attackers);
    const { balancedError } = attackers[argmax(attackers.map(({ balancedAccuracy }) => balancedAccuracy))];
    const [distortion, distortionError] = measureDistortion(mechanism, metric, split.heldOut, released.heldOut);
    return {
      ...after,
      distortion,
      method: "estimate",
      metric,
      rows,
      blind: best(before.slice(0, 1)),
      before: best(before),
      intervals: {
        accuracy: wilson(after.accuracy, rows),
        balancedAccuracy: around(after.balancedAccuracy, balancedError, 1),
        distortion: around(distortion, distortionError),
      },
      attackers,
      utility: useful && {
        column: useful.column,
        blind: useful.models[0].accuracy,
        before: best(useful.models).accuracy,
        after: best(await predict(released, useful.column)).accuracy,
      },
    };
  };
}
