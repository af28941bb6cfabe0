import type { Axes } from "@lwpir/infotheory";
import { conditionalCovariance, gaussianInformation, type Gaussian } from "@lwpir/infotheory/gaussian";
import type { LeakageDistortion } from "../protocol.ts";

/** The parts that Gaussian variables play: one public X, one private Y, and any that the receiver knows, Z. */
export interface GaussianRoles {
  readonly public: string;
  readonly private: string;
  readonly side?: Axes;
}

/** The mechanism U = X + N, for independent Gaussian noise N, and what it achieves. */
export interface GaussianMechanism {
  /** Variance of N. It is Infinity when nothing need be sent. */
  readonly noiseVariance: number;
  /** Mean squared error of the best estimate of X from U and Z. */
  readonly distortion: number;
  /** I(Y; U, Z), in bits. */
  readonly leakageBits: number;
}

/**
 * The mechanism of least leakage among all whose mean squared error is at most `distortion`. It leaks
 * ½ log₂(σ²(Y) / (α²D + σ²(Y | X, Z))), where α is the coefficient of X when Y is regressed on X and Z.
 */
export function gaussianMechanism(source: Gaussian, roles: GaussianRoles, distortion: number): GaussianMechanism {
  if (!(distortion >= 0)) throw new RangeError(`distortion is ${distortion}, but must be at least 0`);
  const { public: x, private: y, side = [] } = roles;
  const [[unknown, covariance]] = conditionalCovariance(source, [x, y], side);
  if (distortion >= unknown) {
    return { noiseVariance: Infinity, distortion: unknown, leakageBits: gaussianInformation(source, y, side) };
  }
  const alpha = covariance / unknown;
  const [[[before]], [[residual]]] = [
    conditionalCovariance(source, y),
    conditionalCovariance(source, y, [x, side].flat()),
  ];
  return {
    noiseVariance: (unknown * distortion) / (unknown - distortion),
    distortion,
    leakageBits: before > 0 ? Math.max(0, Math.log2(before / (alpha ** 2 * distortion + residual)) / 2) : 0,
  };
}

/**
 * The corner of the leakage-distortion region of the variables x1, y1, x2 and y2 under squared error. No number of
 * rounds does better than this, in which each agent speaks once and adds noise of the variance given.
 */
export function gaussianRegion(
  source: Gaussian,
  distortion1: number,
  distortion2: number,
): LeakageDistortion & { readonly noiseVariance1: number; readonly noiseVariance2: number } {
  const a = gaussianMechanism(source, { public: "x1", private: "y1", side: "x2" }, distortion1);
  const b = gaussianMechanism(source, { public: "x2", private: "y2", side: "x1" }, distortion2);
  return {
    leakage1: a.leakageBits,
    leakage2: b.leakageBits,
    distortion1: a.distortion,
    distortion2: b.distortion,
    noiseVariance1: a.noiseVariance,
    noiseVariance2: b.noiseVariance,
  };
}

/**
 * What Gaussian noise achieves under log-loss, with I(X; U, Z) ≥ `utilityBits`. It is not optimal: the low-order digits
 * of X carry any number of bits and say almost nothing of Y, so leakage can approach `infimumBits` = I(Y; Z).
 */
export function achievableUnderLogLoss(
  source: Gaussian,
  roles: GaussianRoles,
  utilityBits: number,
): GaussianMechanism & { readonly infimumBits: number } {
  if (!(utilityBits >= 0)) throw new RangeError(`utility is ${utilityBits} bits, but must be at least 0`);
  const [[variance]] = conditionalCovariance(source, roles.public);
  const infimumBits = gaussianInformation(source, roles.private, roles.side ?? []);
  return { ...gaussianMechanism(source, roles, variance * 4 ** -utilityBits), infimumBits };
}
