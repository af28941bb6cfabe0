import { expect, test } from "@jest/globals";
import {
  distribution,
  normalize,
  popcount,
  range,
  seededRandom,
  sum,
  uniform,
  type Distribution,
} from "@lwpir/infotheory";
import {
  bernoulliSource,
  bitSource,
  codeLength,
  evaluate,
  type BitSource,
  type Budget,
  type RateCode,
} from "@lwpir/retrieval";
import fc from "fast-check";
import { frontierOf, lagrangian } from "../frontier.ts";
import { loadLinearSolver, type Column, type Row } from "../linear-program.ts";
import { twoBitRate, twoBitScheme } from "../two-bits.ts";
import { exactSolver } from "./optimum.ts";
import { partitionSearch } from "./partition.ts";
import { placeCells } from "./placement.ts";
import { bitBlock, optimalQuantizers, quantizerOf } from "./quantizers.ts";

const solve = await loadLinearSolver();
const grid = range(21).flatMap((i) => range(11).map((j) => ({ distortion: i / 40, leakage: 0.5 + j / 20 })));

test.each([
  [2 / 3, 0, 1.666666667],
  [2 / 3, 0.05, 1.428922292],
  [2 / 3, 0.15, 0.9534335413],
  [2 / 3, 0.19798252, 0.7725619493],
  [2 / 3, 0.34999996, 0.30000008],
  [0.5, 0.125, 1.405639],
  [0.5, 0.295251, 0.664432],
  [0.800436, 0.099782, 0.924676],
])("Theorem 2 at L = %d, D = %d is the thesis's tabled %d", (leakage, distortion, rate) => {
  expect(twoBitRate({ leakage, distortion })).toBeCloseTo(rate, 5);
});

test.each(["entropy", "prefix"] as const)(
  "the solver, Theorem 2 and both their schemes agree on a grid (%s)",
  async (code) => {
    const optimum = await exactSolver(bernoulliSource(2, 1), { code });
    for (const budget of grid) {
      const { certificate, scheme } = optimum(budget);
      const rate = twoBitRate(budget, code);
      expect(certificate).toEqual({ lower: expect.closeTo(rate, 9), upper: expect.closeTo(rate, 9) });
      for (const report of [evaluate(scheme), evaluate(twoBitScheme(budget, code))]) {
        expect(report.rate).toBeCloseTo(rate, 8);
        expect(report.distortion).toBeLessThan(budget.distortion + 1e-9);
        expect(report.leakage.guess).toBeLessThan(budget.leakage + 1e-9);
      }
    }
  },
);

/** Every partition of 0 … n − 1. */
function partitions(n: number): number[][][] {
  if (n === 0) return [[]];
  return partitions(n - 1).flatMap((cells) => [
    [...cells, [n - 1]],
    ...cells.map((cell, i) => cells.with(i, [...cell, n - 1])),
  ]);
}

/** The plain program for one-bit files: a query for every answer function, with any posterior. */
function bruteForce({ files, databases }: BitSource, prior: Distribution, code: RateCode, budget: Budget): number {
  const mass = (cell: number[]) => sum(cell.map((w) => databases[w]));
  const functions = new Map(
    partitions(databases.length).map((cells) => {
      const errors = range(files).map((m) =>
        sum(
          cells.map((cell) =>
            Math.min(...[0, 1].map((bit) => mass(cell.filter((w) => ((w >> (files - 1 - m)) & 1) === bit)))),
          ),
        ),
      );
      const rate = codeLength(cells.map(mass), code);
      return [[rate, ...errors].map((value) => value.toFixed(13)).join(), { rate, errors }];
    }),
  );
  const rows: Row[] = [
    { relation: "<=", bound: budget.distortion },
    { relation: "<=", bound: budget.leakage },
    ...[...prior].map((bound) => ({ relation: "=", bound }) as const),
  ];
  const columns: Column[] = [];
  for (const { rate, errors } of functions.values()) {
    // One variable for each P(file, query), and one for their maximum.
    const tops = range(files).map(() => rows.push({ relation: "<=", bound: 0 }) - 1);
    columns.push(
      ...tops.map((top, m): Column => ({
        cost: rate,
        entries: [
          [0, errors[m]],
          [2 + m, 1],
          [top, 1],
        ],
      })),
    );
    columns.push({ cost: 0, entries: [[1, 1], ...tops.map((top) => [top, -1] as const)] });
  }
  return solve({ rows, columns })!.certificate.upper;
}

test("three biased bits match the program over all 4,140 answer functions", async () => {
  expect(partitions(8)).toHaveLength(4140);
  const source = bernoulliSource(3, 1, 0.3);
  const optimum = await exactSolver(source);
  for (const budget of [
    { distortion: 0.05, leakage: 1 / 3 },
    { distortion: 0.12, leakage: 0.45 },
    { distortion: 0.2, leakage: 0.4 },
  ]) {
    const rate = bruteForce(source, uniform(3), "entropy", budget);
    expect(optimum(budget).certificate).toEqual({ lower: expect.closeTo(rate, 9), upper: expect.closeTo(rate, 9) });
  }
});

test("correlated files under any prior match that program too", async () => {
  const counts = (length: number, min: number) =>
    fc.array(fc.integer({ min, max: 20 }), { minLength: length, maxLength: length });
  await fc.assert(
    fc.asyncProperty(
      counts(4, 0),
      counts(2, 1),
      counts(2, 0),
      fc.constantFrom("entropy", "prefix"),
      async (weights, popularity, [d, l], code) => {
        fc.pre(sum(weights) > 0);
        const [source, prior] = [bitSource(2, 1, weights), normalize(popularity)];
        const budget = { distortion: d / 50, leakage: Math.min(1, Math.max(...prior) + l / 50) };
        const { certificate, scheme } = (await exactSolver(source, { prior, code }))(budget);
        const rate = bruteForce(source, prior, code, budget);
        expect([certificate.lower, certificate.upper, evaluate(scheme).rate]).toEqual(
          range(3).map(() => expect.closeTo(rate, 8)),
        );
      },
    ),
    { seed: 1, numRuns: 60 },
  );
});

test("a file that the prior rules out is still retrieved whole", async () => {
  const prior = distribution([1, 0]);
  const { scheme } = (await exactSolver(bernoulliSource(2, 1), { prior }))({ distortion: 0, leakage: 1 });
  expect(evaluate(scheme).rate).toBeCloseTo(1, 9);
  expect(evaluate(scheme, { prior: uniform(2) }).distortion).toBe(0);
  const three = await exactSolver(bernoulliSource(3, 1), { prior: distribution([0.5, 0.5, 0]) });
  expect(evaluate(three({ distortion: 0.1, leakage: 0.5 }).scheme).leakage.worstGuess).toBe(1);
});

test.each([3, 4])("the two exhaustive searches agree on %i fair bits", (bits) => {
  const block = bitBlock(uniform(2 ** bits));
  for (const code of ["entropy", "prefix"] as const) {
    const [byProfile, byPartition] = [
      optimalQuantizers(block, code)!,
      partitionSearch(block.probabilities, block.costs, code),
    ];
    for (const slope of [1, 1.5, 2.05, 2.25, 2.6, 3.2]) {
      expect(lagrangian(byProfile(slope), slope)).toBeCloseTo(
        lagrangian(quantizerOf(block, byPartition(slope), code), slope),
        12,
      );
    }
  }
});

test("five bits hold four disjoint balls of radius 1 but not five, since A(5, 3) = 4", () => {
  const singles = (count: number) => range(count).map(() => 1);
  expect(placeCells(5, [6, 6, 6, 6, ...singles(8)], 20)).toHaveLength(32);
  expect(placeCells(5, [6, 6, 6, 6, 6, ...singles(2)], 25)).toBeUndefined();
});

test("random codebooks reach the five-bit optimum at every slope, and never beat it", () => {
  const block = bitBlock(uniform(32));
  const best = optimalQuantizers(block, "entropy")!;
  const random = seededRandom(1);
  const codes = range(20_000).map(() => {
    // Each block goes to its nearest word if that is within the radius, and is otherwise sent as it is.
    const [words, radius] = [range(1 + random.below(6)).map(() => random.below(32)), [1, 5][random.below(2)]];
    const nearest = (x: number) => words.reduce((a, b) => (popcount(x ^ b) < popcount(x ^ a) ? b : a));
    return quantizerOf(
      block,
      range(32).map((x) => (popcount(x ^ nearest(x)) <= radius ? nearest(x) : x)),
      "entropy",
    );
  });
  const found = frontierOf(codes);
  for (const slope of range(40).map((i) => 1 + i / 20)) {
    expect(lagrangian(found(slope), slope)).toBeCloseTo(lagrangian(best(slope), slope), 12);
  }
});

test("refuses a source past its limit", async () => {
  await expect(exactSolver(bernoulliSource(5, 1, 0.3))).rejects.toThrow("up to 4 bits, or 5 fair bits");
});
