import { checkSignal, type Protocol } from "./protocol.ts";

/** A report supports its sender's item with chance p, and any one other item with chance q. */
export interface Rates {
  readonly p: number;
  readonly q: number;
}

/** The variance of the estimate of an item that `holders` of n people hold. */
function variance({ p, q }: Rates, holders: number, n: number): number {
  return (holders * p * (1 - p) + (n - holders) * q * (1 - q)) / (p - q) ** 2;
}

/** n times the expected squared error of all k estimated frequencies, which does not depend on the data. */
export function supportError(rates: Rates, k: number): number {
  return rates.p > rates.q ? variance(rates, 1, k) : Infinity;
}

/** The estimator that counts the reports that support each item. By default the counters are those counts. */
export function supportEstimator(
  ratesOf: (item: number) => Rates,
  support: (counts: Float64Array) => Float64Array = (counts) => counts,
): Pick<Protocol, "decode" | "variances"> {
  checkSignal(ratesOf(0).p - ratesOf(0).q);
  return {
    decode: (counts, n) =>
      support(counts).map((count, item) => {
        const { p, q } = ratesOf(item);
        return (count - n * q) / (p - q);
      }),
    variances: (holders, _, n) => holders.map((held, item) => variance(ratesOf(item), held, n)),
  };
}
