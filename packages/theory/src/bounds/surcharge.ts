import { range } from "@lwpir/infotheory";

// A code is a function, not a noisy channel: given a codeword, the source is simply cut down to that codeword's cell.
// Shannon's converse, which assumes the best channel, therefore undercounts by a surcharge. With z the information
// density between a block and a codeword, it is at least −log₂ max over cells C of P(C)·2^E[z | C]. The best cell is
// a level set of z (a Hamming ball, for fair bits), and more symbols can only lower that maximum.

/** A value of one symbol's information density, in bits, with its probability under the source. */
export interface Atom {
  readonly density: number;
  readonly probability: number;
}

const MAX_TYPES = 600;
const LOG_FACTORIALS = range(MAX_TYPES).reduce((logs, n) => (logs.push(logs[n] + Math.log(n + 1)), logs), [0]);

/** The most symbols, up to `count`, whose types are few enough to list. */
function listable(count: number, atoms: number): number {
  let types = atoms;
  let symbols = 1;
  while (symbols < count && (types = (types * (symbols + atoms)) / (symbols + 1)) <= MAX_TYPES) symbols++;
  return symbols;
}

/** The surcharge, in bits, on any block in which `count` symbols have these atoms. */
export function discreteSurcharge(atoms: readonly Atom[], count: number): number {
  if (atoms.length === 0) return Infinity;
  const symbols = listable(count, atoms.length);
  const logs = atoms.map(({ probability }) => Math.log(probability));
  const types: { density: number; log: number }[] = [];
  (function extend(atom: number, left: number, density: number, log: number): void {
    if (left === 0) types.push({ density, log });
    else if (atom < atoms.length) {
      for (let times = left; times >= (atom === atoms.length - 1 ? left : 0); times--) {
        extend(
          atom + 1,
          left - times,
          density + times * atoms[atom].density,
          log + times * logs[atom] - LOG_FACTORIALS[times],
        );
      }
    }
  })(0, symbols, 0, LOG_FACTORIALS[symbols]);

  // The cell grows one type at a time. Its probability is kept as a logarithm, since it can underflow.
  let [logCell, mean, best] = [-Infinity, 0, -Infinity];
  for (const { density, log } of types.sort((a, b) => b.density - a.density)) {
    logCell = Math.max(logCell, log) + Math.log1p(Math.exp(-Math.abs(logCell - log)));
    mean += Math.exp(log - logCell) * (density - mean);
    best = Math.max(best, logCell * Math.LOG2E + mean);
  }
  return Math.max(0, -best);
}

/** ln Γ(k + 1), for a multiple of ½. */
function logFactorial(k: number): number {
  return k > 0 ? Math.log(k) + logFactorial(k - 1) : k === 0 ? 0 : Math.log(Math.PI) / 2;
}

/**
 * The surcharge, in bits, on n standard normal symbols at the slope whose Shannon distortion is `d` < 1.
 * It is least for the codeword 0: any other makes z a noncentral χ², which is the central one plus independent noise.
 * That codeword's best cell is a ball: |x|²/2, a Gamma(n/2) variable, below some t.
 */
export function gaussianSurcharge(n: number, d: number): number {
  const [shape, tilt] = [n / 2, 1 / d - 1];
  // P(Gamma < t) = tᵏe⁻ᵗ/k! · series(t), and the mean below t is k(1 − 1/series(t)).
  function series(t: number): number {
    let total = 1;
    for (let j = 1, term = 1; term > 1e-17 * total; j++) total += term *= t / (shape + j);
    return total;
  }
  const meanBelow = (t: number): number => shape * (1 - 1 / series(t));
  // The best t is 1/tilt above the mean below it. That distance rises with t, as the distribution is log-concave.
  let [low, high] = [1 / tilt, Math.min(shape + 1 / tilt, (shape + 1) / tilt)];
  for (let step = 0; step < 30; step++) {
    const t = (low + high) / 2;
    if (t - meanBelow(t) < 1 / tilt) low = t;
    else high = t;
  }
  // Each end of the bracket is used on the side that keeps this a bound.
  const logCell = shape * Math.log(high) - high - logFactorial(shape) + Math.log(series(high));
  return Math.max(0, -(logCell - shape * Math.log(d) - tilt * meanBelow(low)) * Math.LOG2E);
}
