import { range } from "@lwpir/infotheory";
import { encodeNumbers } from "@lwpir/infotheory/stored";
import { SPARE_STANDARD_ERRORS, type Target } from "@lwpir/retrieval/codec";
import { MAX_BUCKET_SYMBOLS, type Transform } from "@lwpir/retrieval/quantizers";
import type { Point } from "../frontier.ts";
import { closeIn, slopesAround, termsOf, type Aim } from "./aim.ts";
import { bitFamily } from "./bit-codes.ts";
import { bestBlend, blendOf, cheapestBlend, type Blend, type Option } from "./blend.ts";
import { silence } from "./books.ts";
import { realFamily } from "./real-codes.ts";
import { bernoulliLimit, drawInto, gaussianLimit, type CodeSource } from "./source.ts";
import { cut, type Code, type Family, type Search, type Trial } from "./trial.ts";

/** A database of independent, equally popular files, and what a scheme for it may spend. */
export interface SourceProblem {
  readonly source: CodeSource;
  readonly files: number;
  /** Symbols in a file. */
  readonly length: number;
  /** The server's chance of guessing the wanted file. */
  readonly leakage: number;
  /** Error per symbol of the wanted file, or downloaded bits per symbol of one file. */
  readonly target: Target;
}

/** Longer buckets cost the same per symbol, or slightly less, so this length stands in for them. */
const LONGEST_TRIAL = 8192;
/** Buckets of up to this many bits are searched at every size, since their best sizes are irregular. */
const IRREGULAR_BITS = 7;
/** The least mean squared error of a Gaussian design, as a share of the variance. */
export const FINEST = 1e-12;

/** Codes are designed for bits that are mostly 0, and for numbers of variance 1. */
export function standardise(source: CodeSource): { standard: CodeSource; transform: Transform } {
  const affine = (centre: number, scale: number): Transform => ({
    scale,
    centres: encodeNumbers(Float64Array.of(centre)),
  });
  if (source.kind === "gaussian") return { standard: { ...source, sigma: 1 }, transform: affine(0, source.sigma) };
  const standard = { ...source, p: Math.min(source.p, 1 - source.p) };
  return { standard, transform: source.p > 0.5 ? affine(1, -1) : affine(0, 1) };
}

/** The codes for buckets of `size` files, where a share of the queries may get the last, larger bucket. */
function familyFor(source: CodeSource, fileLength: number, sizes: readonly [number, number][], search: Search): Family {
  const draw = (count: number): Float64Array => drawInto(new Float64Array(count), source, search.random);
  const lengthOf = (size: number): number =>
    Math.min(size * fileLength, Math.ceil(LONGEST_TRIAL * Math.sqrt(search.effort)));
  const [[usual]] = sizes;
  const length = lengthOf(usual);
  function trial(symbols: number): Trial {
    const groups = sizes.map(([size, share]) => {
      const count = Math.max(10 * lengthOf(size), Math.ceil(symbols * search.effort * Math.sqrt(share)));
      return { share, size: size / usual, buckets: cut(draw(count), lengthOf(size)) };
    });
    return { groups, counting: "bits", caution: SPARE_STANDARD_ERRORS };
  }
  if (source.kind === "gaussian") {
    const training = draw(Math.ceil(400_000 * search.effort));
    return realFamily(
      { length, variances: [1], isotropic: true, training, trial: trial(Math.min(800_000, 60_000 * length)) },
      search,
    );
  }
  const { p } = source;
  return bitFamily(
    { p, fileLength, length, draw, trial: () => ({ ...trial(300_000), rarity: p }), exact: sizes.length === 1 },
    search,
  );
}

/** Searches for codes around the target, and blends them. Figures are in the source's own units. */
export function searchBlend(problem: SourceProblem, average: boolean, search: Search, aim: Aim): Blend<Code> {
  const { files, length } = problem;
  const { standard, transform } = standardise(problem.source);
  const unit = transform.scale ** 2;
  const target = "rate" in problem.target ? problem.target : { distortion: problem.target.distortion / unit };
  const { limited, limit, free } = termsOf(target);
  const limitAt = (slope: number): Point =>
    standard.kind === "gaussian" ? gaussianLimit(1, slope) : bernoulliLimit(standard.p, slope);

  // A fixed partition's last bucket takes the files that are left over.
  const least = Math.ceil((1 - 1e-10) / problem.leakage);
  const size = average || files >= 2 * least ? least : files;
  const last = average ? size : size + (files % size);
  const leakage = average ? Math.max(problem.leakage, 1 / least) : 1;

  const canHideInAll = average && (length === Infinity || files * length <= MAX_BUCKET_SYMBOLS);
  const silent: Option<Code> = { size: canHideInAll ? files : size, code: { quantizer: silence, ...limitAt(0) } };
  const options = [silent];
  const families = new Map<number, Family>();
  function family(k: number): Family {
    const sizes: [number, number][] =
      last === size
        ? [[k, 1]]
        : [
            [k, 1 - last / files],
            [last, last / files],
          ];
    const known = families.get(k) ?? familyFor(standard, length, sizes, search);
    if (!families.has(k)) options.push(...known.fixed.map((code) => ({ size: k, code })));
    families.set(k, known);
    return known;
  }

  // Under an averaged budget, the best blend has the two sizes around 1/leakage, or silence and a smaller size.
  const smaller = range(Math.ceil(16 * Math.log(size))).map((i) => Math.round(Math.exp(i / 16)));
  const sizes = average ? [...new Set([...smaller, Math.max(1, size - 1), size])] : [size];
  const shannon = (slope: number): Blend =>
    cheapestBlend([silent, ...sizes.map((k) => ({ size: k, code: limitAt(slope / k) }))], slope, leakage);
  const built: (Blend<Code> & { readonly slope: number })[] = [];
  function build(slope: number): Blend<Code> {
    const parts = shannon(slope).parts.map(({ size: k, share, code }) => {
      const usable = Math.min(slope / k, 10 / FINEST);
      return { size: k, share, code: code.rate > 0 ? family(k).at(usable) : silent.code };
    });
    options.push(...parts);
    built.push({ ...blendOf(parts), slope });
    return built[built.length - 1];
  }

  const usesSilence = (): boolean =>
    bestBlend(options, target, leakage)?.parts.some(({ code }) => code.rate === 0) ?? false;

  const isTrivial = limited === "rate" ? limit === 0 : limit >= silent.code.distortion;
  if (!isTrivial && silent.code.distortion > 0) {
    for (const k of sizes.slice(-2)) if (standard.kind === "bernoulli") family(k);
    const irregular = average && standard.kind === "bernoulli" ? Math.floor(IRREGULAR_BITS / length) : 0;
    for (let k = 1; k <= Math.min(files, irregular, 2 * size); k++) family(k);
    const isLossless = bestBlend(options, target, leakage)?.distortion === 0;
    if (!isLossless) closeIn(build, shannon, target, aim);
    // At low rates, a finer code used part of the time can beat the one on target. Look where the blend's slope points.
    for (let round = 0; round < 3; round++) {
      const slope = 1.04 * slopesAround((tried) => cheapestBlend(options, tried, leakage), target)[1];
      if (built.some((one) => Math.abs(Math.log(one.slope / slope)) < aim.bracket) || !usesSilence()) break;
      build(slope);
    }
  }
  const blend = bestBlend(options, target, leakage);
  if (!blend) throw new RangeError(`no code was found with ${limited} at most ${termsOf(problem.target).limit}`);
  // One code for each size means fewer answers to store, which is worth a hair.
  const plain = built.find((one) => one[limited] <= limit && one[free] <= blend[free] * (1 + aim.slack));
  const { parts, rate, distortion } = plain ?? blend;
  return { parts, rate, distortion: distortion * unit };
}
