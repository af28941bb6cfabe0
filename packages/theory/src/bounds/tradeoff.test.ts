import { expect, test } from "@jest/globals";
import { binaryEntropy, distribution, hammingDistortion, normalize, range, uniform } from "@lwpir/infotheory";
import { bernoulliSource } from "@lwpir/retrieval";
import fc from "fast-check";
import { exactSolver } from "../exact/optimum.ts";
import { bitBlock, optimalQuantizers } from "../exact/quantizers.ts";
import { lagrangian } from "../frontier.ts";
import { discreteSurcharge, gaussianSurcharge } from "./surcharge.ts";
import { tradeoff, type Problem, type Source } from "./tradeoff.ts";

const rateOf = async (problem: Problem, distortion: number, leakage: number) =>
  (await tradeoff(problem)).rate({ distortion, leakage });
const both = (value: number, digits: number) => ({
  lower: expect.closeTo(value, digits),
  upper: expect.closeTo(value, digits),
});
const length = Infinity;

test.each([
  [2, 0.1, 0.5, 1.062009],
  [4, 0.1, 0.4, 1.350796],
  [16, 0.05, 0.2, 3.568017],
  [16, 0.125, 0.125, 3.651485],
])("%i infinite files at D = %d and L = %d cost %d", async (files, distortion, leakage, rate) => {
  expect(await rateOf({ files, length }, distortion, leakage)).toEqual(both(rate, 5));
});

test("infinite files cost 1/L times the textbook rate-distortion function", async () => {
  expect(await rateOf({ files: 4, length, source: { kind: "gaussian", sigma: 3 } }, 4.5, 1 / 4)).toEqual(both(2, 7));
  expect(await rateOf({ files: 1e6, length, source: { kind: "bernoulli", p: 0.2 } }, 0.001, 1e-3)).toEqual(
    both(1000 * (binaryEntropy(0.2) - binaryEntropy(0.001)), 5),
  );
  const ternary = { kind: "finite", probabilities: uniform(3), costs: hammingDistortion(3) } as const;
  expect(await rateOf({ files: 2, length, source: ternary }, 0.1, 1 / 2)).toEqual(
    both(2 * (Math.log2(3) - binaryEntropy(0.1) - 0.1), 4),
  );
  const erasure = {
    kind: "finite",
    probabilities: uniform(2),
    costs: [
      [0, Infinity, 1],
      [Infinity, 0, 1],
    ],
  } as const;
  expect(await rateOf({ files: 1, length, source: erasure }, 0.3, 1)).toEqual(both(0.7, 6));
});

test("lossless rates under mutual information join the points (log M/k, k)", async () => {
  const share = (1.5 - Math.log2(16 / 6)) / Math.log2(6 / 5);
  expect(await rateOf({ files: 16, length: 8, metric: "mi" }, 0, 1.5)).toEqual(both(6 - share, 7));
  expect(await rateOf({ files: 3, length: 8, metric: "mi", prior: distribution([0.7, 0.2, 0.1]) }, 0, 0)).toMatchObject(
    { upper: expect.closeTo(3, 7) },
  );
  expect(await rateOf({ files: 16, length: 8, metric: "maximal" }, 0, 2)).toEqual(both(4, 7));
});

test("at 320 bits the converse is the Hamming-ball bound, well above the limit", async () => {
  // With exact integers: a ball of radius 20 in 160 bits has 2^83.79 points, at a mean distance of 19.84.
  const { lower, upper } = await rateOf({ files: 16, length: 20 }, 0.124, 1 / 8);
  expect(lower).toBeCloseTo((160 - 83.79) / 20, 2);
  expect(upper - lower).toBeLessThan((1.01 * Math.LOG2E) / 20);
});

test("the surcharge never overstates what exact search finds for biased bits", () => {
  const p = 0.3;
  const best = optimalQuantizers(bitBlock(bernoulliSource(1, 4, p).databases), "entropy")!;
  for (const d of [0.02, 0.1, 0.2, 0.28]) {
    const slope = Math.log2((1 - d) / d);
    const atoms = (same: number) => [
      { density: Math.log2((1 - d) / same), probability: same },
      { density: Math.log2(d / (1 - same)), probability: 1 - same },
    ];
    const surcharge = Math.min(discreteSurcharge(atoms(p), 2), discreteSurcharge(atoms(1 - p), 2));
    const shannon = binaryEntropy(p) - binaryEntropy(d) + slope * d;
    expect(shannon + surcharge / 4).toBeLessThanOrEqual(lagrangian(best(slope), slope) + 1e-12);
  }
});

test("at high resolution the Gaussian surcharge is the sphere's space-filling loss", () => {
  expect(gaussianSurcharge(1, 1e-8)).toBeCloseTo(Math.log2((2 * Math.PI * Math.E) / 12) / 2, 5);
  expect(gaussianSurcharge(2, 1e-8)).toBeCloseTo(Math.log2(Math.E / 2), 5);
});

test("up to four bits the ends meet at the exact optimum, under any prior", async () => {
  const prior = distribution([0.4, 0.3, 0.2, 0.1]);
  for (const [p, code] of [
    [0.5, "prefix"],
    [0.3, "entropy"],
  ] as const) {
    const exact = await exactSolver(bernoulliSource(4, 1, p), { prior, code });
    const bounds = await tradeoff({ files: 4, length: 1, source: { kind: "bernoulli", p }, prior, code });
    for (const budget of [0.4, 0.5, 0.8].flatMap((leakage) =>
      [0, 0.1, 0.25].map((distortion) => ({ leakage, distortion })),
    )) {
      expect(bounds.rate(budget)).toEqual(both(exact(budget).certificate.upper, 8));
    }
  }
});

test("both ends are in order, and fall as either budget grows", async () => {
  const sources = fc.constantFrom<Source>(
    { kind: "bernoulli", p: 0.5 },
    { kind: "gaussian", sigma: 2 },
    {
      kind: "finite",
      probabilities: normalize([5, 3, 2]),
      costs: [
        [0, 1, 0.6],
        [1, 0, 0.6],
        [Infinity, 1, 0.1],
      ],
    },
  );
  const shares = fc.array(fc.nat(20), { minLength: 4, maxLength: 4 });
  const problems = fc.record({
    files: fc.constantFrom(1, 3, 40),
    length: fc.constantFrom(1, 6, 2000, Infinity),
    source: sources,
    metric: fc.constantFrom("guess", "mi"),
    code: fc.constantFrom("entropy", "prefix"),
  });
  await fc.assert(
    fc.asyncProperty(problems, fc.boolean(), shares, async (problem, zipf, [d, l, moreD, moreL]) => {
      const bounds = await tradeoff({
        ...problem,
        prior: zipf ? normalize(range(problem.files).map((m) => 1 / (m + 1))) : undefined,
      });
      const along = ([from, to]: readonly [number, number], share: number) =>
        Math.min(to, from + ((to - from) * share) / 20);
      const at = (dShare: number, lShare: number) =>
        bounds.rate({ distortion: along(bounds.distortions, dShare), leakage: along(bounds.leakages, lShare) });
      const tight = at(d, l);
      expect(tight.lower).toBeLessThanOrEqual(tight.upper);
      for (const loose of [at(d + moreD / 4, l), at(d, l + moreL / 4)]) {
        expect(loose.lower).toBeLessThanOrEqual(tight.lower + 1e-7);
        expect(loose.upper).toBeLessThanOrEqual(tight.upper + 1e-7);
      }
    }),
    { seed: 1, numRuns: 20 },
  );
});

test("budgets at their very limits get the cost of downloading everything", async () => {
  const mi = (weights: number[], length: number) =>
    ({ files: weights.length, length, metric: "mi", prior: normalize(weights) }) as const;
  expect((await rateOf(mi([1, 1e-9, 1e-9], 20), 0, 0)).upper).toBeCloseTo(3, 7);
  expect((await rateOf(mi([1, 1e-12, 1e-12, 0], 20), 0, 0)).upper).toBeCloseTo(3, 7);
  expect((await rateOf(mi([0.999999, 0.000001], length), 0.1, 0)).upper).toBeCloseTo(2 * (1 - binaryEntropy(0.1)), 7);
  const { lower, upper } = await rateOf({ files: 1e7, length }, 0.1, 1.0000001e-7);
  expect({ lower: lower / 1e7, upper: upper / 1e7 }).toEqual(both(1 - binaryEntropy(0.1), 5));
});

test("a source with no blind reproduction still gains from a larger distortion", async () => {
  const costs = [
    [0, Infinity, 0],
    [1, 0, Infinity],
    [Infinity, 0, 0],
  ];
  const source = { kind: "finite", probabilities: distribution([0.4, 0.35, 0.25]), costs } as const;
  // Outcomes 0 and 1 share a reproduction, at distortion 0.35.
  expect(await rateOf({ files: 1, length: 1, source }, 1, 1)).toEqual(both(binaryEntropy(0.25), 7));
});

test("a rate that buys more than the finest Gaussian distortion proves no floor", async () => {
  const bounds = await tradeoff({ files: 2, length, source: { kind: "gaussian", sigma: 1 } });
  expect(bounds.distortion({ rate: 20, leakage: 1 }).lower).toBeLessThan(2 ** -40);
});

test("the inverse questions undo Theorem 2", async () => {
  const bounds = await tradeoff({ files: 2, length: 1 });
  expect(bounds.distortion({ rate: 1.428922292, leakage: 2 / 3 })).toEqual(both(0.05, 7));
  expect(bounds.leakage({ rate: 1.428922292, distortion: 0.05 })).toEqual(both(2 / 3, 7));
  expect(bounds.distortion({ rate: 5, leakage: 1 / 2 })).toEqual(both(0, 12));
  expect(() => bounds.leakage({ rate: 0.5, distortion: 0 })).toThrow("below 1");
});

test("names the range of a budget that cannot be met", async () => {
  await expect(rateOf({ files: 4, length: 1 }, 0.1, 0.2)).rejects.toThrow("from 1/4");
  await expect(rateOf({ files: 2, length: 1, prior: distribution([0.75, 0.25]) }, 0.1, 0.6)).rejects.toThrow(
    "from 0.75",
  );
  await expect(rateOf({ files: 2, length: 1, source: { kind: "gaussian", sigma: 1 } }, 0, 1)).rejects.toThrow(
    "at least 1e-9",
  );
  await expect(rateOf({ files: 2, length: 1 }, NaN, 1)).rejects.toThrow("distortion is NaN");
});
