import { secureRandom, type Random } from "@lwpir/infotheory";
import { checkChance, show } from "../checks.ts";

const WORD = 2 ** 32;

/** True with probability exactly `p`: a uniform number is drawn a word at a time, until it differs from p. */
export function bernoulli(p: number, random: Random): boolean {
  for (let rest = p * WORD; ;) {
    const gap = rest - random.uint32();
    if (gap >= 1 || gap <= 0) return gap > 0;
    rest = gap * WORD;
  }
}

/** True with probability exactly exp(−a·b), for a and b in [0, 1]: von Neumann's series, which never rounds. */
function bernoulliExp(a: number, b: number, random: Random): boolean {
  let terms = 1;
  while (bernoulli(a, random) && (b === 1 || bernoulli(b, random)) && (terms === 1 || random.below(terms) === 0)) {
    terms++;
  }
  return terms % 2 === 1;
}

/** True with probability exactly exp(−rate), for a rate of any size. */
function survives(rate: number, random: Random): boolean {
  let rest = rate;
  for (; rest > 1; rest--) if (!bernoulliExp(1, 1, random)) return false;
  return bernoulliExp(rest, 1, random);
}

function checkRate(rate: number): void {
  if (!(Number.isFinite(rate) && rate >= 2 ** -42)) {
    throw new RangeError(`the rate is ${show(rate)}, but must be finite and at least 2^-42`);
  }
}

/**
 * A sampler of integers z with probability exactly proportional to exp(−rate·|z|). Adding one to an integer that a
 * person can move by at most Δ is (rate·Δ)-differentially private.
 *
 * This is Canonne, Kamath and Steinke's method, with a power of two for its block so that every step is exact in
 * doubles. No logarithm is taken, so every integer is a possible result.
 */
export function discreteLaplace(rate: number, random: Random = secureRandom()): () => number {
  checkRate(rate);
  let block = 1;
  while (2 * block * rate <= 1) block *= 2;
  const blockRate = block * rate;

  // The magnitude is geometric: a place within a block, and a number of whole blocks, which are independent.
  function place(): number {
    for (;;) {
      const candidate = Math.floor(random.uniform() * block);
      if (bernoulliExp(candidate / block, blockRate, random)) return candidate;
    }
  }

  return () => {
    for (;;) {
      let magnitude = block > 1 ? place() : 0;
      while (survives(blockRate, random)) magnitude += block;
      if (random.uint32() & 1) return magnitude;
      // Accepting −0 as well would make zero twice as likely as it should be.
      if (magnitude > 0) return -magnitude;
    }
  };
}

/** The least whole m such that `discreteLaplace(rate)` lies in [−m, m] with probability `confidence` or more. */
export function laplaceMargin(rate: number, confidence: number): number {
  checkRate(rate);
  checkChance("confidence", confidence);
  // P(|Z| > m) = 2 exp(−rate (m + 1)) / (1 + exp(−rate))
  return Math.max(0, Math.ceil(Math.log(2 / ((1 - confidence) * (1 + Math.exp(-rate)))) / rate) - 1);
}
