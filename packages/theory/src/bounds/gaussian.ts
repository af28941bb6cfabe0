import { range } from "@lwpir/infotheory";
import type { RateCode } from "@lwpir/retrieval";
import { frontierOf, type Frontier, type Point } from "../frontier.ts";
import { byLength, envelope, memoize, rungBelow, simulated, type SourceModel } from "./model.ts";
import { gaussianSurcharge } from "./surcharge.ts";

/** The least distortion that can be asked for, as a share of the variance. */
const FINEST = 1e-9;

/** Normalised second moments of the lattices Z, A₂, A₃*, D₄ and E₈ (Conway and Sloane), by dimension. */
const LATTICES = new Map([
  [1, 1 / 12],
  [2, 5 / (36 * Math.sqrt(3))],
  [3, 19 / (192 * Math.cbrt(2))],
  [4, 13 / (120 * Math.SQRT2)],
  [8, 929 / 12960],
]);

/** Bits above the Shannon rate that dithered lattices spend on n symbols, at most (Zamir and Feder 1992). */
function latticeExcess(n: number): number {
  let bits = 0;
  for (const [dimension, moment] of [...LATTICES].reverse()) {
    bits += ((n - (n % dimension)) / 2) * Math.log2(2 * Math.PI * Math.E * moment);
    n %= dimension;
  }
  return bits;
}

/** Bounds for normal symbols under squared error. */
export function gaussianModel(sigma: number, code: RateCode): SourceModel {
  if (!(sigma >= 1e-30 && sigma <= 1e30)) throw new RangeError(`σ is ${sigma}, but must be from 1e-30 to 1e30`);
  const variance = sigma ** 2;
  const extraBits = code === "prefix" ? 1 : 0;
  const at = (share: number): Point => ({ rate: Math.log2(1 / share) / 2, distortion: share * variance });
  const limit: Frontier = (slope) => at(Math.max(FINEST / 2, Math.min(1, Math.LOG2E / (2 * slope * variance))));
  const shares = range(400).map((i) => 0.98 * (FINEST / 2) ** ((i / 399) ** 2));
  const surcharges = memoize((n) => shares.map((share) => gaussianSurcharge(n, share)));

  const converse = byLength(Math.ceil, (n) =>
    envelope(
      shares.map((share, i) => ({
        slope: Math.LOG2E / (2 * share * variance),
        value: at(share).rate + Math.LOG2E / 2 + surcharges(rungBelow(n))[i] / n,
      })),
    ),
  );
  const achievable = byLength(Math.floor, (n) => {
    const lattice = (latticeExcess(Math.floor(n)) + extraBits) / Math.floor(n);
    const codes = shares
      .map(at)
      .flatMap((point) => [simulated(point, n, extraBits), { ...point, rate: point.rate + lattice }]);
    return frontierOf([at(1), ...codes]);
  });
  return {
    unavoidable: 0,
    blind: variance,
    distortions: [FINEST * variance, variance],
    converse: (n) => (n === Infinity ? limit : converse(n)),
    achievable: (n) => (n === Infinity ? limit : achievable(n)),
  };
}
