import { range } from "@lwpir/infotheory";
import { countsOf } from "@lwpir/retrieval/codec";
import { LEVEL_CLASSES, levelClass, trellisCoder, type TrellisCode } from "@lwpir/retrieval/quantizers";
import { gaussianLimit } from "./source.ts";

/** The levels whose places are trained. Farther out, the density is too flat to move a centroid. */
const TRAINED_LEVELS = 3;
const ROUNDS = 6;

/** What a ladder's levels were used for. */
interface Tally {
  readonly classes: Float64Array;
  /** The sum of the magnitudes, in steps, that each trained level stood for. */
  readonly magnitudes: Float64Array;
}

function emptyTally(): Tally {
  return { classes: new Float64Array(LEVEL_CLASSES), magnitudes: new Float64Array(TRAINED_LEVELS + 1) };
}

/** Weights of the classes, summing to about 1, if a ladder's values were normal with this variance, in steps. */
function normalClasses(variance: number, odd: number): Float64Array {
  const weights = new Float64Array(LEVEL_CLASSES);
  for (let level = 0, width = 1; level < 2 ** 28; level += width) {
    width = Math.max(1, 2 ** (28 - Math.clz32(level)));
    const place = level === 0 ? 0 : 2 * level - odd;
    weights[levelClass(level)] = (level === 0 ? 1 : 2 * width) * Math.exp(-(place ** 2) / (2 * variance));
  }
  const total = weights.reduce((sum, weight) => sum + weight);
  return weights.map((weight) => weight / total);
}

/** A ladder fitted to a tally. The normal model counts as a few samples, which covers what the tally missed. */
function ladderOf({ classes, magnitudes }: Tally, model: Float64Array, odd: number): TrellisCode["ladders"][number] {
  const counts = countsOf(classes.map((uses, i) => uses + 4 * model[i]));
  const points = range(TRAINED_LEVELS).map((i) => (magnitudes[i + 1] + 2 * (i + 1) - odd) / (classes[i + 1] + 1));
  return { counts: counts.slice(0, counts.findLastIndex((count) => count > 1) + 1), points };
}

/** Trains a trellis quantiser on buckets whose symbols have the given variances, in turn. */
export function trainTrellis(
  variances: readonly number[],
  slope: number,
  buckets: readonly Float64Array[],
): TrellisCode {
  // At high rates the error is a quarter of the squared step; a slightly finer step measures best.
  const step = 1.8 * Math.sqrt(gaussianLimit(Infinity, slope).distortion);
  const models = variances.flatMap((variance) => {
    const spread = Math.max(0.15, (variance - gaussianLimit(variance, slope).distortion) / step ** 2);
    return [normalClasses(spread, 0), normalClasses(spread, 1)];
  });
  let tallies = models.map(emptyTally);
  for (let round = 0; ; round++) {
    const code = { step, slope, ladders: tallies.map((tally, i) => ladderOf(tally, models[i], i & 1)) };
    if (round === ROUNDS) return code;
    const fresh = (tallies = models.map(emptyTally));
    const { quantize } = trellisCoder(code);
    // Only the last round needs many samples.
    for (const bucket of round < ROUNDS - 1 ? buckets.slice(0, Math.ceil(buckets.length / 3)) : buckets) {
      quantize(bucket, (symbol, ladder, level) => {
        fresh[ladder].classes[levelClass(level)]++;
        if (level <= TRAINED_LEVELS) fresh[ladder].magnitudes[level] += Math.abs(symbol) / step;
      });
    }
  }
}
