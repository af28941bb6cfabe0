import { range, standardNormal, type Random } from "@lwpir/infotheory";
import type { Dataset } from "@lwpir/infotheory/mechanism";

/** Hærem's synthetic data: a public bit `x` that is 1 with chance `p`, and a private `y` that differs with chance `q`. */
export function binarySample(rows: number, random: Random, { p = 0.5, q = 0.25 } = {}): Dataset {
  if (!(p >= 0 && p <= 1 && q >= 0 && q <= 1)) throw new RangeError(`p is ${p} and q is ${q}, but must be from 0 to 1`);
  const bit = (chance: number): number => (random.uniform() < chance ? 1 : 0);
  const row = (x: number): string[] => [String(x), String(x ^ bit(q))];
  return { columns: ["x", "y"], rows: range(rows).map(() => row(bit(p))) };
}

/** A fair private bit `y`, and a public number `x` from N(−3, 1) or N(3, 1) as it says. */
export function gaussianSample(rows: number, random: Random): Dataset {
  const row = (y: number): [number, string] => [6 * y - 3 + standardNormal(random), String(y)];
  return { columns: ["x", "y"], rows: range(rows).map(() => row(random.below(2))) };
}
