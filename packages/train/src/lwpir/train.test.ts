import { describe, expect, test } from "@jest/globals";
import { channelFromRows, distribution, range } from "@lwpir/infotheory";
import { isNativeBuilt, loadBackend, tf } from "@lwpir/models";
import { bernoulliSource, bitSource, type Budget } from "@lwpir/retrieval";
import { exactSolver, twoBitRate } from "@lwpir/theory";
import { trainCurve, trainScheme, type Trained } from "./train.ts";

const twoBits = bernoulliSource(2, 1);
const grid = (leakages: number[], steps: number) =>
  leakages.flatMap((leakage) => range(steps + 1).map((i) => ({ leakage, distortion: i / 2 / steps })));

function expectWithin(results: Trained[], budgets: Budget[], optimum: (budget: Budget) => number, gap: number) {
  results.forEach(({ report }, i) => {
    expect(report.distortion).toBeLessThanOrEqual(budgets[i].distortion + 1e-7);
    expect(report.leakage.guess).toBeLessThanOrEqual(budgets[i].leakage + 1e-7);
    expect(report.rate - optimum(budgets[i])).toBeGreaterThan(-1e-6);
    expect(report.rate - optimum(budgets[i])).toBeLessThan(gap);
  });
}

test("CI has the native backend, so that both are tested", () => {
  expect(isNativeBuilt() || !process.env.CI).toBe(true);
});

describe.each(isNativeBuilt() ? (["wasm", "native"] as const) : (["wasm"] as const))("on %s", (backend) => {
  test("a curve meets Theorem 2, reports rising progress and leaves no tensor", async () => {
    await loadBackend(backend);
    const before = tf.memory().numTensors;
    const progress: number[] = [];
    const budgets = grid([1 / 2, 2 / 3, 0.9, 1], 20);
    const results = await trainCurve(twoBits, budgets, { backend, onProgress: (fraction) => progress.push(fraction) });
    expectWithin(results, budgets, twoBitRate, 1e-6);
    expect(results[0].backend).toBe(backend);
    expect(progress).toEqual(progress.toSorted((a, b) => a - b));
    expect(progress.at(-1)).toBe(1);
    expect(tf.memory().numTensors).toBe(before);
  });
});

test("the game alone comes within 0.02 bit where the thesis missed by up to 0.23", async () => {
  const budgets = [
    ...[0, 1 / 12, 0.25].map((distortion) => ({ leakage: 2 / 3, distortion })),
    { leakage: 1 / 2, distortion: 1 / 8 },
  ];
  expectWithin(await trainCurve(twoBits, budgets, { refine: false }), budgets, twoBitRate, 0.02);
});

test("a starved game still meets its budgets, and one seed gives one scheme", async () => {
  const budgets = grid([1 / 2, 0.7], 2);
  const run = () => trainCurve(twoBits, budgets, { refine: false, queries: 1, loss: "ce", seed: 3 });
  const results = await run();
  expectWithin(results, budgets, twoBitRate, 2);
  expect(await run()).toEqual(results);
});

test("under Theorem 2's privatizer the answers learn the rest of its scheme", async () => {
  // The theorem's second scheme at D = 1/4, L = 2/3.
  const privatizer = channelFromRows([
    [1 / 3, 1 / 3, 0, 1 / 3],
    [1 / 3, 0, 1 / 3, 1 / 3],
  ]);
  const budget = { leakage: 2 / 3, distortion: 1 / 4 };
  const result = await trainScheme(twoBits, budget, { privatizer, loss: "mse" });
  expectWithin([result], [budget], twoBitRate, 1e-6);
  expect(result.scheme.queryWeights[0][2]).toBe(0);
});

test("correlated files under an uneven prior reach the proven optimum", async () => {
  const source = bitSource(3, 1, [30, 2, 11, 7, 0, 5, 1, 19]);
  const prior = distribution([0.5, 0.3, 0.2]);
  const budgets = grid([0.5, 0.65, 1], 10);
  const solve = await exactSolver(source, { prior });
  expectWithin(
    await trainCurve(source, budgets, { prior }),
    budgets,
    (budget) => solve(budget).certificate.lower,
    1e-3,
  );
});

test.each([
  [{ leakage: 0.4, distortion: 0.1 }, {}, "from 1/2"],
  [{ leakage: NaN, distortion: 0.1 }, {}, "leakage is NaN"],
  [{ leakage: 0.5, distortion: NaN }, {}, "distortion is NaN"],
  [{ leakage: 0.5, distortion: 0.1 }, { alpha: 1 }, "above 1"],
  [{ leakage: 0.5, distortion: 0.1 }, { queries: 65 }, "from 1 to 64"],
  [
    { leakage: 0.5, distortion: 0.1 },
    {
      privatizer: channelFromRows([
        [1, 0],
        [0, 1],
      ]),
    },
    "leaks 1",
  ],
])("refuses %j with %j", async (budget, options, message) => {
  await expect(trainScheme(twoBits, budget, options)).rejects.toThrow(message);
});
