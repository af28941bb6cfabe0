import { describe, expect, test } from "@jest/globals";
import { range, seededRandom, standardNormal, sum } from "@lwpir/infotheory";
import fc from "fast-check";
import { distributionNames, population, testDistribution } from "../simulate/index.ts";
import { grid, moments, settingsFor } from "../testing.ts";
import * as ldp from "./index.ts";

const { abs } = Math;
const random = seededRandom(1);
const mechanisms = [...ldp.plainMechanisms, ...ldp.relaxedMechanisms];
const squaredError = (a: Float64Array, b: ArrayLike<number>) => sum(a.map((x, i) => (x - b[i]) ** 2));

function collect(settings: ldp.Settings, items: ArrayLike<number>) {
  const aggregator = ldp.createAggregator(settings);
  for (const reports of ldp.createClient(settings, random).batches(items)) aggregator.add(reports);
  return aggregator;
}

describe.each(mechanisms)("%s", (mechanism) => {
  test("lands within its standard errors, on the first and last item as on the rest", () => {
    const n = 4000;
    for (const [k, epsilon] of grid) {
      const truth = new Float64Array(k).fill(0.25, 0, 1).fill(0.75, k - 1);
      const aggregator = collect(settingsFor(mechanism, k, epsilon), new Int32Array(n).fill(k - 1, n / 4));
      const errors = aggregator.standardErrors(truth);
      const { frequencies } = aggregator.rawEstimate();
      // A count that is expected to be near zero is far from normal, hence the allowance of a few reports.
      expect([...frequencies.filter((f, x) => !(abs(f - truth[x]) <= 5.5 * errors[x] + 12 / n))]).toEqual([]);
    }
  });

  test("reports the standard errors that repeated surveys have", () => {
    const items = Int32Array.from({ length: 400 }, (_, i) => [0, 0, 0, 1, 13][i % 5]);
    const runs = range(300).map(() => collect(settingsFor(mechanism, 14, 2), items).rawEstimate());
    for (const [item, share] of [
      [0, 0.6],
      [2, 0],
      [13, 0.2],
    ]) {
      const observed = sum(runs.map((run) => (run.frequencies[item] - share) ** 2));
      const stated = sum(runs.map((run) => run.standardErrors[item] ** 2));
      expect(abs(observed / stated - 1)).toBeLessThan(0.3);
    }
  });

  test("estimates about 1 when everyone holds one item, at k = 1,000 and ε = 5", () => {
    for (const item of [0, 999]) {
      const aggregator = collect(settingsFor(mechanism, 1000, 5), new Int32Array(10_000).fill(item));
      expect(abs(aggregator.rawEstimate().frequencies[item] - 1)).toBeLessThan(0.1);
      expect(aggregator.estimate()[item]).toBeGreaterThan(0.9);
    }
  });

  test("gives a distribution from any few reports, at any ε", () => {
    const cases = fc.tuple(
      fc.integer({ min: 2, max: 70 }),
      fc.constantFrom(1e-3, 1, 30, 1e4),
      fc.array(fc.nat(), { minLength: 1 }),
    );
    fc.assert(
      fc.property(cases, ([k, epsilon, items]) => {
        const estimate = collect(
          settingsFor(mechanism, k, epsilon),
          items.map((item) => item % k),
        ).estimate();
        expect(estimate.every((share) => share >= 0)).toBe(true);
        expect(sum(estimate)).toBeCloseTo(1, 6);
      }),
      { seed: 3, numRuns: 25 },
    );
  });
});

test.each(ldp.plainMechanisms)("expectedError predicts the error of %s", (mechanism) => {
  const truth = new Float64Array(1000).fill(1, 0, 1);
  const { frequencies } = collect({ mechanism, domain: 1000, epsilon: 1 }, new Int32Array(5000)).rawEstimate();
  expect(abs((5000 * squaredError(frequencies, truth)) / ldp.expectedError(mechanism, 1000, 1) - 1)).toBeLessThan(0.15);
});

test("the default is k-RR below k = 3e^ε + 2 and unary encoding above, until its reports grow long", () => {
  const choice = (domain: number, epsilon: number) => ldp.createClient({ domain, epsilon }).parameters.mechanism;
  for (const [k, epsilon] of grid) expect(choice(k, epsilon)).toBe(k < 3 * Math.exp(epsilon) + 2 ? "krr" : "oue");
  expect(choice(1e6, 1)).toBe("sketch");
  expect(ldp.expectedError("sketch", 1e6, 1) / ldp.expectedError("oue", 1e6, 1)).toBeLessThan(1.005);
});

test("projection matches a case worked by hand, and meets the conditions for the nearest point", () => {
  expect([...ldp.project([1, 0.5, -0.2, 0.2])]).toEqual([0.75, 0.25, 0, 0]);
  fc.assert(
    fc.property(fc.array(fc.double({ min: -3, max: 3, noNaN: true }), { minLength: 1, maxLength: 40 }), (values) => {
      const shares = ldp.project(values);
      const top = values.indexOf(Math.max(...values));
      const level = values[top] - shares[top];
      expect(sum(shares)).toBeCloseTo(1, 9);
      shares.forEach((share, i) => expect(share).toBeCloseTo(Math.max(0, values[i] - level), 9));
    }),
    { seed: 4 },
  );
  expect(() => ldp.project([0.5, NaN])).toThrow("finite");
});

test.each(distributionNames)("calibration beats projection on %s, under the noise of 10⁶ reports at ε = 1", (name) => {
  const error = Math.sqrt((4 * Math.E) / (Math.E - 1) ** 2 / 1e6);
  let [projected, calibrated] = [0, 0];
  for (let run = 0; run < 10; run++) {
    const truth = testDistribution(name, 1000, random);
    const frequencies = truth.map((share) => share + error * standardNormal(random));
    projected += squaredError(ldp.project(frequencies), truth) / 10;
    calibrated +=
      squaredError(ldp.calibrate({ frequencies, standardErrors: truth.map(() => error), reports: 1e6 }), truth) / 10;
  }
  expect(calibrated).toBeLessThan(projected / 1.3);
  if (name === "zipf") expect(calibrated).toBeLessThan(0.00065);
});

test("calibration keeps the exact share of each tier that reports reveal", () => {
  const estimate = collect(
    settingsFor("split", 60, 0.5),
    range(1000).map((i) => (i < 300 ? 3 : 40)),
  ).estimate();
  expect(sum(estimate.subarray(0, 20))).toBeCloseTo(0.3, 12);
});

test("the meta estimator is unbiased, and as precise as its sites together", () => {
  const draw = population(testDistribution("two-step", 4, random), random);
  const sites = [0.5, 3].map((epsilon) => ({ domain: 4, epsilon, mechanism: "krr" }) as const);
  // By hand: a k-RR site's variance is r(1 − r)/(n(p − q)²), where r = q + f(p − q), and here f = 3/8.
  const precision = sum(
    sites.map(({ epsilon }) => {
      const [p, q] = [Math.exp(epsilon), 1].map((weight) => weight / (Math.exp(epsilon) + 3));
      const r = q + (3 / 8) * (p - q);
      return (500 * (p - q) ** 2) / (r * (1 - r));
    }),
  );
  const once = () => ldp.combine(sites.map((site) => collect(site, draw(500))));
  const { mean, variance } = moments(400, () => once().frequencies[0]);
  expect(abs(mean - 3 / 8)).toBeLessThan(4 / Math.sqrt(400 * precision));
  expect(abs(variance * precision - 1)).toBeLessThan(0.25);
  expect(moments(20, () => once().standardErrors[0]).mean * Math.sqrt(precision)).toBeCloseTo(1, 1);
  expect(() => ldp.combine([collect(sites[0], [0]), collect({ domain: 5, epsilon: 1 }, [0])])).toThrow(
    "domain is 5, not 4",
  );
});

test("the bootstrap's rounds double, and split at the heavy hitters without leaving one alone", () => {
  expect(ldp.roundSizes(700, 3)).toEqual([100, 200, 400]);
  // By hand: tiers of 3 and 5 give a mean tier of 3.1, against 3.2 for 2 and 6, and 4 for 4 and 4.
  expect(ldp.heavyHitters([0.01, 0.25, 0.01, 0.4, 0.01, 0.3, 0.01, 0.01])).toEqual([3, 5, 1]);
  expect(ldp.heavyHitters([0, 0, 0, 1, 0])).toHaveLength(2);
  const first = collect(
    { domain: 50, epsilon: 3 },
    range(3000).map((i) => [7, 21, 49][i % 3]),
  );
  expect(ldp.nextRound([first], 3)).toEqual({ mechanism: "split", domain: 50, epsilon: 3, heavy: [7, 21, 49] });
});
