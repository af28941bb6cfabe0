import { expect, test } from "@jest/globals";
import { hammingDistortion, range, seededRandom } from "@lwpir/infotheory";
import fc from "fast-check";
import { gapCurve, solveGap } from "./index.ts";

// A fair X, and Y = X ⊕ N with P(N = 1) = 1/4.
const thesis = [
  [3, 1],
  [1, 3],
];

test.each([0, 0.1, 0.15, 0.25, 0.6])("the thesis's case is max(0.5, 0.75 − D) at D = %d", async (budget) => {
  for (const distortion of [undefined, hammingDistortion(2)]) {
    const solution = await solveGap({ joint: thesis, distortion }, budget);
    expect(solution.certificate.lower).toBeCloseTo(Math.max(0.5, 0.75 - budget), 9);
    expect(solution.accuracy).toBeCloseTo(Math.max(0.5, 0.75 - budget), 9);
    expect(solution.distortion).toBeCloseTo(Math.min(budget, 0.25), 9);
  }
});

// Women and men in each occupation of the UCI Adult census (Becker and Kohavi, CC BY 4.0).
const women = [841, 2537, 0, 222, 1159, 65, 164, 550, 1800, 141, 1515, 76, 1263, 348, 90];
const men = [1002, 1233, 9, 3877, 2907, 929, 1206, 1452, 1495, 8, 2625, 573, 2387, 580, 1507];

test.each([
  [0, 0.722705, 0.722705],
  [0.02, 0.702705, 0.704837],
  [0.05, 0.672705, 0.678087],
  [0.1, 0.669205, 0.669205],
])("hiding sex in Adult's occupations at D = %d leaves %d, or %d without seeing it", async (budget, ...expected) => {
  const joint = women.map((count, x) => [count, men[x]]);
  expect((await solveGap({ joint }, budget)).accuracy).toBeCloseTo(expected[0], 6);
  expect((await solveGap({ joint, independent: true }, budget)).accuracy).toBeCloseTo(expected[1], 6);
});

// Fewer outputs than inputs, a forbidden release, and a least distortion of 0.1875.
const lopsided = {
  joint: [
    [30, 4, 1],
    [5, 22, 3],
    [0, 6, 14],
    [9, 1, 5],
  ],
  distortion: [
    [0, 1, 4],
    [1, 0.5, 2],
    [Infinity, 1, 0],
    [2, 3, 0.25],
  ],
};

// From SciPy's HiGHS on the plain program, with one variable for each (x, y, x̂).
test.each([
  [0.3, false, false, 0.515],
  [0.3, false, true, 0.521848924],
  [0.3, true, false, 0.5825],
  [0.3, true, true, 0.586599693],
  [0.5, false, false, 0.44],
  [0.5, false, true, 0.369040165],
  [0.5, true, false, 0.466197917],
  [0.5, true, true, 0.471032792],
])("a general matrix at D = %d (independent %s, balanced %s)", async (budget, independent, balanced, expected) => {
  const { certificate, privatizer } = await solveGap({ ...lopsided, independent, balanced }, budget);
  expect(certificate.lower).toBeCloseTo(expected, 8);
  expect(certificate.upper).toBeCloseTo(expected, 8);
  expect(privatizer[2].some((release) => release.has(0))).toBe(false);
});

const counts = fc
  .tuple(fc.integer({ min: 1, max: 7 }), fc.integer({ min: 1, max: 4 }))
  .chain(([n, k]) => fc.array(fc.array(fc.nat(9), { minLength: k, maxLength: k }), { minLength: n, maxLength: n }))
  .filter((joint) => joint.flat().some(Boolean));

test("levelling agrees with GLPK, and seeing the private value never hurts", async () => {
  await fc.assert(
    fc.asyncProperty(counts, fc.nat(40), fc.boolean(), async (joint, percent, balanced) => {
      const levelled = await solveGap({ joint, balanced }, percent / 100);
      const programmed = await solveGap(
        { joint, balanced, distortion: hammingDistortion(joint.length) },
        percent / 100,
      );
      const independent = await solveGap({ joint, balanced, independent: true }, percent / 100);
      expect(levelled.certificate.upper).toBeCloseTo(programmed.certificate.upper, 8);
      expect(levelled.distortion).toBeCloseTo(programmed.distortion, 8);
      expect(independent.certificate.upper).toBeGreaterThan(levelled.certificate.lower - 1e-9);
    }),
    { seed: 5, numRuns: 300 },
  );
});

test("1,000 public and 10 private values are certified, with a sparse privatizer", async () => {
  const random = seededRandom(1);
  const joint = range(1000).map(() => range(10).map(() => 1 + random.below(100)));
  const { certificate, privatizer } = await solveGap({ joint }, 0.1);
  expect(certificate.upper - certificate.lower).toBeLessThan(1e-12);
  expect(privatizer.flat().reduce((entries, release) => entries + release.size, 0)).toBeLessThan(20_000);
});

test("the curve of a three-way secret has the corners found by hand", async () => {
  // The tallest bars sum to 15 of 27 rows. Cutting each to the second costs 1 a row, and leaves 12. From there
  // two bars must be cut at once, at 2 a row, down to the blind guess's 9.
  const joint = [
    [5, 4, 0],
    [0, 5, 4],
    [4, 0, 5],
  ];
  const curve = await gapCurve({ joint });
  expect(curve.flatMap(({ distortion, accuracy }) => [distortion * 27, accuracy * 27])).toEqual(
    [0, 15, 3, 12, 9, 9].map((rows) => expect.closeTo(rows, 9)),
  );
});

test("between its corners the curve is the optimum", async () => {
  const problem = { ...lopsided, independent: true };
  const curve = await gapCurve(problem);
  expect(curve.length).toBeGreaterThan(2);
  expect(curve[0].distortion).toBeCloseTo(0.1875, 12);
  for (const [i, right] of curve.slice(1).entries()) {
    const { accuracy } = await solveGap(problem, (curve[i].distortion + right.distortion) / 2);
    expect(accuracy).toBeCloseTo((curve[i].accuracy + right.accuracy) / 2, 7);
  }
});

test.each([
  [lopsided, 0.1, "at least 0.1875"],
  [{ joint: thesis }, NaN, "budget is NaN"],
  [{ joint: [[1, 2], [3]] }, 0, "rows of one length"],
  [{ joint: thesis, distortion: [[0, 1]] }, 0, "has 2 outcomes but"],
  [{ joint: thesis, distortion: [[0], [-1]] }, 0, "holds -1"],
])("a bad problem is refused with its cause (%#)", async (problem, budget, cause) => {
  await expect(solveGap(problem, budget)).rejects.toThrow(cause);
});
