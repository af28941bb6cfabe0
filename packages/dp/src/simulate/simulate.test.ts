import { expect, test } from "@jest/globals";
import { seededRandom, sum } from "@lwpir/infotheory";
import { methods, population, simulate, simulateRounds, symptomReports, testDistribution } from "./index.ts";

const random = seededRandom(1);

test.each([
  ["uniform", [1, 1, 1, 1]],
  ["two-step", [3, 3, 1, 1]],
  ["zipf", [12, 6, 4, 3]],
  ["geometric", [125, 100, 80, 64]],
] as const)("%s on four items is proportional to %j", (name, weights) => {
  testDistribution(name, 4, random).forEach((share, i) => expect(share).toBeCloseTo(weights[i] / sum(weights), 12));
});

test("a flat Dirichlet draw has Σp² near 2/(k + 1)", () => {
  expect(sum(testDistribution("dirichlet", 10_000, random).map((p) => p * p)) * 10_001).toBeCloseTo(2, 0.5);
});

test("symptom reports have fever as often as the conditions imply", () => {
  // By hand: 0.7·0.005 + 0.12·0.1 + 0.08·0.005 + 0.05·0.85 + 0.05·0.6.
  const { labels, truth } = symptomReports();
  expect([labels.length, labels[0], labels[3]]).toEqual([1024, "none", "fever+cough"]);
  const feverish = population(truth, random)(50_000).filter((item) => labels[item].includes("fever"));
  expect(feverish.length / 50_000).toBeCloseTo(0.0884, 2);
});

test.each(methods)("%s errs ten times less with ten times the people", (method) => {
  const truth = testDistribution("zipf", 64, random);
  const error = (people: number) => simulate(method, { truth, people, epsilon: 1, runs: 6 }, random).raw;
  expect(Math.abs(Math.log(error(1000) / error(10_000) / 10))).toBeLessThan(0.7);
});

test("the bootstrap asks each person once, and learns to beat the default on a steep distribution", () => {
  const survey = { truth: testDistribution("geometric", 500, random), people: 62_000, epsilon: 1 };
  const rounds = simulateRounds(survey, random);
  expect(rounds.map(({ people }) => people)).toEqual([2000, 6000, 14_000, 30_000, 62_000]);
  expect(rounds[4].combined.raw).toBeLessThan(rounds[4].alone.raw);
  expect(rounds[4].combined.raw).toBeLessThan(simulate("default", survey, random).raw / 2);
});
