import { binaryEntropy, uniform } from "@lwpir/infotheory";
import {
  bernoulliSource,
  checkBudget,
  tableScheme,
  type Budget,
  type RateCode,
  type TableScheme,
} from "@lwpir/retrieval";

// Theorem 2 of Yakimenka, Lin, Rosnes and Kliewer, as given in Hærem's Appendix B: two files of one fair bit.

function clamped(budget: Budget): { d: number; l: number } {
  const { distortion, leakage } = checkBudget(budget, uniform(2));
  return { d: Math.min(distortion, 1 / 2), l: leakage };
}

/** The least rate for two files of one fair bit, in bits: the information rate, or the operational one with `"prefix"`. */
export function twoBitRate(budget: Budget, code: RateCode = "entropy"): number {
  const { d, l } = clamped(budget);
  // What it costs to send the AND of the two bits.
  const and = code === "entropy" ? binaryEntropy(1 / 4) : 1;
  if (d <= (1 - l) / 2) return 4 * d * (and - 2) + 3 - 2 * l;
  // The thesis prints + 1 here, which does not meet the other two pieces.
  if (d <= 1 - l) return 4 * and * (1 - d - l) + 2 * l - 1;
  return 1 - 2 * d;
}

/** The theorem's scheme for a budget, which attains both rates at once. */
export function twoBitScheme(budget: Budget, code: RateCode = "entropy"): TableScheme {
  const { d, l } = clamped(budget);
  const share = (value: number): number => (value > 1e-12 ? value : 0);
  const alone = share(Math.min(2 * l - 1, 1 - 2 * d));
  const both = share(2 - 2 * l - 4 * d);
  const and = share(Math.min(4 * d, 4 - 4 * d - 4 * l));
  const nothing = share(1 - alone - both - and);
  const queries = [
    { weights: [both, both], table: [0, 1, 2, 3] },
    { weights: [and, and], table: [0, 0, 0, 3] },
    { weights: [alone, 0], table: [0, 0, 2, 2] },
    { weights: [0, alone], table: [0, 1, 0, 1] },
    { weights: [nothing, nothing], table: [0, 0, 0, 0] },
  ];
  return tableScheme(bernoulliSource(2, 1), uniform(2), queries, code);
}
