import { dot, max, range, sum, uniform } from "@lwpir/infotheory";
import { answerAll } from "./answers.ts";
import type { Codec } from "./codec.ts";
import { databaseOf, symbolScale, type Database, type Shape, type Symbols } from "./database.ts";
import { planOf, type Plan } from "./plan.ts";
import type { CodecScheme, Measurement } from "./scheme.ts";

/** Options of a measurement. */
export interface MeasureOptions {
  /** Count coded bits before padding, or the bytes of the answers, which is the default. */
  readonly counting?: CodecScheme["counting"];
  /** Called with the share of the work that is done. */
  readonly onProgress?: (fraction: number) => void;
  /** Called with each file and its reconstruction. */
  readonly onFile?: (original: Symbols, received: Symbols) => void;
}

/** Mean squared difference, which for bits is the Hamming distortion. */
function meanSquaredError(original: Symbols, received: Symbols): number {
  if (original.length !== received.length) {
    throw new RangeError(`a file of ${original.length} symbols was decoded to ${received.length}`);
  }
  let total = 0;
  for (let i = 0; i < original.length; i++) total += (original[i] - received[i]) ** 2;
  return total / Math.max(1, original.length);
}

/** The mean of `errors` under `weights`, which sum to 1, and their spread over `files` independent files. */
function summarise(errors: number[], weights: number[], files: number): Pick<Measurement, "distortion" | "spread"> {
  const distortion = dot(errors, weights);
  const standardDeviation = Math.sqrt(sum(errors.map((error, i) => weights[i] * (error - distortion) ** 2)));
  const order = range(errors.length).sort((a, b) => errors[a] - errors[b]);
  let covered = 0;
  const percentile95 = errors[order.find((i) => (covered += weights[i]) >= 0.95 - 1e-9) ?? 0];
  const standardError = standardDeviation / Math.sqrt(files);
  return { distortion, spread: { standardDeviation, standardError, percentile95, worst: max(errors) } };
}

/**
 * Encodes and decodes every answer of a plan. A database with several times the plan's files counts as that many
 * databases, one after another.
 */
export async function measurePlan(
  plan: Plan,
  codecs: readonly Codec[],
  database: Database,
  { counting = "bytes", onProgress, onFile }: MeasureOptions = {},
): Promise<Measurement> {
  const databases = database.count / plan.files;
  if (!Number.isInteger(databases)) {
    throw new RangeError(
      `the data holds ${database.count} files, which is not a multiple of the scheme's ${plan.files}`,
    );
  }
  const prior = plan.prior ?? uniform(plan.files);
  const unit = symbolScale(database.shape) ** 2;
  const [errors, weights]: number[][] = [[], []];
  let [bits, symbols, bitsPerFile, answerBytes, allAnswersBytes, done] = [0, 0, 0, 0, 0, 0];

  for (let first = 0; first < database.count; first += plan.files) {
    for await (const batch of answerAll(plan, codecs, (index) => database.file(first + index))) {
      // Inflating and picture decoding run on other threads, so a whole batch is started at once.
      const decoded = await Promise.all(batch.map(({ codec, bytes, indices }) => codecs[codec].decode(bytes, indices)));
      for (const [b, answer] of batch.entries()) {
        const { indices, files, bytes } = answer;
        const [codec, received] = [codecs[answer.codec], decoded[b]];
        const chance = answer.chance / databases;
        const length = counting === "bits" ? answer.bits : 8 * bytes.length;
        for (const [i, index] of indices.entries()) {
          const pair = [files[i], received[i]];
          const [before, after] = codec.pixels ? await Promise.all(pair.map(codec.pixels)) : pair;
          const weight = prior[index] * chance;
          errors.push(meanSquaredError(before, after) / unit);
          weights.push(weight);
          symbols += weight * before.length;
          bits += weight * length;
          bitsPerFile += (weight * length) / indices.length;
          answerBytes += weight * bytes.length;
          onFile?.(files[i], received[i]);
        }
        allAnswersBytes += chance * bytes.length;
      }
      onProgress?.((done += batch.length) / (databases * plan.queries));
    }
  }
  // A skewed prior rests the mean on fewer files (Kish's effective sample size).
  const summary = summarise(errors, weights, databases / dot(prior, prior));
  const rate = bits / (symbols || 1);
  return { rate, ...summary, bitsPerFile, answerBytes, allAnswersBytes, files: database.count };
}

/** Measures one codec on `files`, in buckets of `size`. */
export function measureCodec(
  codec: Codec,
  shape: Shape,
  files: readonly Symbols[],
  size: number,
  options?: MeasureOptions,
): Promise<Measurement> {
  const plan = planOf(files.length, [{ kind: "runs", size, weight: 1, codec: 0 }]);
  return measurePlan(plan, [codec], databaseOf(shape, files), options);
}
