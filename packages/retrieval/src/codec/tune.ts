import { range, seededRandom, shuffle } from "@lwpir/infotheory";
import type { CodecSpec } from "./codec.ts";
import { selectFiles, type Database } from "./database.ts";
import type { Measurement } from "./scheme.ts";

/** What a design must stay within: a mean distortion, or a rate in downloaded bits per symbol of one file. */
export type Target = { readonly distortion: number } | { readonly rate: number };

/** Files to learn from, and files held out to judge the result. Each is in random order. */
export interface Split {
  readonly train: Database;
  readonly validation: Database;
}

/**
 * Holds out a fifth of the files at random, up to 5,000, and at least one `bucket`. Each `row` of consecutive files,
 * which may be correlated, stays together.
 */
export function holdOut(database: Database, bucket: number, { row = 1, seed = 0 } = {}): Split {
  const rows = shuffle(range(Math.floor(database.count / row)), seededRandom(seed));
  const held = Math.ceil(Math.max(bucket, 10, Math.min(5000, database.count / 5)) / row);
  if (2 * held > rows.length) {
    throw new RangeError(`the data holds ${database.count} files, but this design needs at least ${2 * held * row}`);
  }
  const filesIn = (rows: number[]): Database =>
    selectFiles(
      database,
      rows.flatMap((first) => range(row).map((i) => first * row + i)),
    );
  return { train: filesIn(rows.slice(held)), validation: filesIn(rows.slice(0, held)) };
}

/** A codec, and how it did on validation files. */
export interface Trial {
  readonly codec: CodecSpec;
  readonly measurement: Measurement;
}

/** A fresh database of the same size has a sampling error of its own, and with this margin passes 49 times in 50. */
export const SPARE_STANDARD_ERRORS = 3;

/** The same margin as a factor on a rate that is measured on `files` files, whose lengths vary by under half their mean. */
export function rateMargin(files: number): number {
  return 1 + SPARE_STANDARD_ERRORS / 2 / Math.sqrt(files);
}

/** Whether a target is met with `SPARE_STANDARD_ERRORS` to spare. */
export function meets({ distortion, spread, rate, files }: Measurement, target: Target): boolean {
  return "distortion" in target
    ? distortion + SPARE_STANDARD_ERRORS * spread.standardError <= target.distortion
    : rate * rateMargin(files) <= target.rate;
}

/** Of the trials that meet a target, the one that does best on the other measure; if none does, the nearest miss. */
export function bestTrial<T extends Trial>(trials: readonly T[], target: Target): T {
  const met = trials.filter(({ measurement }) => meets(measurement, target));
  const measure = "distortion" in target === met.length > 0 ? "rate" : "distortion";
  return (met.length > 0 ? met : trials).reduce((a, b) => (b.measurement[measure] < a.measurement[measure] ? b : a));
}

/**
 * Bisects a codec's one setting, `fineness` from 0 to 1, in which rate rises and distortion falls. It returns all its
 * trials, for `bestTrial` to choose from.
 */
export async function tune(
  trial: (fineness: number) => Promise<Trial>,
  target: Target,
  rounds: number,
): Promise<Trial[]> {
  const trials: Trial[] = [];
  for (let fineness = 1 / 2, move = 1 / 4; trials.length < rounds; move /= 2) {
    const result = await trial(fineness);
    trials.push(result);
    fineness += meets(result.measurement, target) === "rate" in target ? move : -move;
  }
  return trials;
}
