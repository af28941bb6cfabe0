import {
  distributionNames,
  simulate,
  simulateRounds,
  symptomReports,
  testDistribution,
  type Errors,
  type Method,
  type Survey,
} from "@lwpir/dp/simulate";
import { seededRandom } from "@lwpir/infotheory";
import type { Axis, Chart } from "@lwpir/io/plot";
import type { Context, Outcome, ResultTable } from "../suite.ts";

const SEED = 1;
const ITEMS = 1000;
const COMPARED: Method[] = ["hadamard", "split", "bootstrap", "oracle", "block", "high-low", "tiered-krr"];

type Curves = Record<string, readonly (readonly [number, number])[]>;

function logChart(title: string, x: Axis, label: string, curves: Curves): Chart {
  const series = Object.entries(curves).map(([name, points]) => ({ name, kind: "line", points }) as const);
  return { title, x, y: { label, log: true }, series };
}

/** Richardson's proposal gives its figures as plots only, so there are no published numbers to put beside these. */
export function relaxations({ quick }: Context): Outcome {
  const random = seededRandom(SEED);
  const [people, runs] = quick ? [20_000, 1] : [200_000, 5];
  const truths = {
    ...Object.fromEntries(distributionNames.map((name) => [name, testDistribution(name, ITEMS, random)])),
    symptoms: symptomReports().truth,
  };
  const cases = Object.entries(truths).map(([name, truth]) => ({ name, survey: { truth, people, epsilon: 1, runs } }));
  const setting = `${people} people, ε = 1, mean of ${runs} runs, seed ${SEED}`;

  const measured = cases.map(({ name, survey }) => ({
    name,
    plain: simulate("default", survey, random),
    others: COMPARED.map((method) => simulate(method, survey, random)),
  }));
  const gains = (kind: keyof Errors): ResultTable => ({
    title: `The default's ${kind} squared error, and how many times smaller each method's is (${setting})`,
    rows: measured.map(({ name, plain, others }) => ({
      distribution: name,
      default: plain[kind],
      ...Object.fromEntries(COMPARED.map((method, m) => [method, plain[kind] / others[m][kind]])),
    })),
  });

  const zipf = { truth: testDistribution("zipf", ITEMS, random), people, epsilon: 1, runs: Math.min(runs, 3) };
  const along = (methods: Method[], axis: keyof Survey, values: number[]): Curves =>
    Object.fromEntries(
      methods.map((method) => [method, values.map((x) => [x, simulate(method, { ...zipf, [axis]: x }, random).raw])]),
    );
  const rounds = cases.map(({ name, survey }) => ({ name, steps: simulateRounds({ ...survey, rounds: 7 }, random) }));

  return {
    tables: [gains("raw"), gains("calibrated")],
    charts: {
      "proposal-1-1": logChart(
        "Figure 1-1: the true distributions",
        { label: "rank of the item", log: true },
        "share of people",
        Object.fromEntries(
          cases.map(({ name, survey }) => [
            name,
            Array.from(survey.truth.toSorted().reverse(), (share, rank) => [rank + 1, share] as const).filter(
              ([, share]) => share > 1e-7,
            ),
          ]),
        ),
      ),
      "proposal-1-2-people": logChart(
        "Figure 1-2: error by number of people (Zipf, ε = 1)",
        { label: "people", log: true },
        "squared error, unbiased",
        along(["default", "hadamard", "split", "bootstrap", "oracle"], "people", [
          people / 100,
          people / 10,
          people,
          3 * people,
        ]),
      ),
      "proposal-1-2-rounds": logChart(
        "Figure 1-2: each round of the bootstrap by itself (ε = 1)",
        { label: "round (the first is plain)" },
        "unbiased squared error × people in the round",
        Object.fromEntries(
          rounds.map(({ name, steps }) => [
            name,
            steps.map((step, r) => [r + 1, step.alone.raw * (step.people - (steps[r - 1]?.people ?? 0))] as const),
          ]),
        ),
      ),
      "ldp-by-epsilon": logChart(
        `Error by ε (Zipf, ${people} people)`,
        { label: "ε" },
        "squared error, unbiased",
        along(
          ["default", "krr", "rappor", "hadamard", "hadamard-high-privacy", "split"],
          "epsilon",
          [0.5, 1, 2, 4, 6, 8],
        ),
      ),
    },
  };
}
