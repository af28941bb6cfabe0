import { integerWeights, seededRandom } from "@lwpir/infotheory";
import { bucketSize, MAX_FILES, type CodecScheme } from "@lwpir/retrieval/codec";
import { MAX_BUCKET_SYMBOLS, quantizerSpec } from "@lwpir/retrieval/quantizers";
import type { Point } from "../frontier.ts";
import { termsOf } from "./aim.ts";
import { FINEST, searchBlend, standardise, type SourceProblem } from "./source-search.ts";

/** Options of `designForSource`. */
export interface DesignOptions {
  /** Meet the leakage budget only on average over the queries, which allows buckets of several sizes. */
  readonly average?: boolean;
  readonly seed?: number;
  /** Called with the share of the work that is done. */
  readonly onProgress?: (fraction: number) => void;
}

function check({ source, files, length, leakage, target }: SourceProblem): void {
  const { limited, limit } = termsOf(target);
  const refuse = (name: string, value: number, range: string): never => {
    throw new RangeError(`${name} is ${value}, but must be ${range}`);
  };
  if (!(Number.isInteger(files) && files >= 1)) refuse("files", files, "a whole number from 1");
  if (!(length >= 1 && Math.floor(length) === length)) refuse("length", length, "a whole number from 1");
  if (!(leakage * files >= 1 - 1e-10 && leakage <= 1)) refuse("leakage", leakage, `from 1/${files} to 1`);
  if (!(limit >= 0 && limit < Infinity)) refuse(limited, limit, "a finite number from 0");
  if (source.kind === "bernoulli") {
    if (!(source.p >= 0 && source.p <= 1)) refuse("probability", source.p, "from 0 to 1");
    return;
  }
  if (!(source.sigma >= 1e-100 && source.sigma <= 1e100)) refuse("sigma", source.sigma, "from 1e-100 to 1e100");
}

/** Whether a Gaussian source is asked for less error than any code here gives. */
function isTooFine({ source, target }: SourceProblem): boolean {
  return source.kind === "gaussian" && "distortion" in target && target.distortion < FINEST * source.sigma ** 2;
}

/**
 * Designs a scheme for files from a known source, with the least rate within a distortion, or the reverse. Rates are
 * real prefix-code bits. Buckets of up to 10 bits meet the target exactly, and others with three standard errors to spare.
 */
export function designForSource(
  problem: SourceProblem,
  { average = false, seed = 0, onProgress }: DesignOptions = {},
): CodecScheme {
  check(problem);
  if (isTooFine(problem)) throw new RangeError(`distortion must be at least ${FINEST} of a Gaussian source's variance`);
  const { source, files, length, leakage } = problem;
  const largest = Math.min(files, 2 * bucketSize(leakage)) * length;
  if (files > MAX_FILES || length > 2 ** 24 || largest > MAX_BUCKET_SYMBOLS) {
    throw new RangeError(
      `${files} files of length ${length} are too many or too long: the limits are ${MAX_FILES} files, ` +
        `length ${2 ** 24}, and ${MAX_BUCKET_SYMBOLS} symbols in a bucket`,
    );
  }
  const aim = { slack: 0.003, bracket: 0.1, rounds: 8, onProgress };
  const { parts } = searchBlend(problem, average, { effort: 1, random: seededRandom(seed) }, aim);
  const weights = integerWeights(
    parts.map(({ share }) => share),
    2 ** 32,
  );
  const used = parts.map((part, i) => ({ ...part, weight: weights[i] })).filter(({ weight }) => weight > 0);
  const quantizers = [...new Set(used.map(({ code }) => code.quantizer))];
  return {
    kind: "codec",
    shape: { kind: source.kind === "gaussian" ? "vector" : "bits", length },
    budget: { leakage, average },
    files,
    source: `${source.kind}:${source.kind === "gaussian" ? source.sigma : source.p}`,
    counting: "bits",
    codecs: quantizers.map((quantizer) => quantizerSpec(quantizer, standardise(source).transform)),
    parts: used.map(({ weight, size, code }) => ({ weight, size, codec: quantizers.indexOf(code.quantizer) })),
  };
}

/**
 * The rate and distortion of real codes under an averaged budget, from a brief search; `designForSource` searches longer
 * and does a little better. Measured figures include three standard errors. The length may be Infinity.
 * It is undefined for a Gaussian source with next to no distortion.
 */
export function achievedByDesign(problem: SourceProblem): Point | undefined {
  check(problem);
  if (isTooFine(problem)) return undefined;
  const search = { effort: 0.08, random: seededRandom(0) };
  const { rate, distortion } = searchBlend(problem, true, search, { slack: 0.01, bracket: 0.3, rounds: 5 });
  return { rate, distortion };
}
