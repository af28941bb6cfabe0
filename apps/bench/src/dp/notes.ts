import { differencingAttack, measuredSensitivity, privateMean, privateSum, randomizedResponse } from "@lwpir/dp";
import { range, seededRandom, sum } from "@lwpir/infotheory";
import type { Context, Outcome } from "../suite.ts";

const SEED = 1;

/** The experiments of Trask's Private AI course notes, on databases of fair bits. */
export function courseNotes({ quick }: Context): Outcome {
  const random = seededRandom(SEED);
  const trials = quick ? 200 : 2000;
  const bits = (rows: number): number[] => range(rows).map(() => random.below(2));
  const average = (trial: () => number, times = trials): number => sum(range(times).map(trial)) / times;
  const rootMeanSquare = (error: () => number, times = trials): number => Math.sqrt(average(() => error() ** 2, times));

  const large = bits(5000);
  const sensitivities = [
    { query: "sum of 5,000 bits", measured: measuredSensitivity(large, "sum").value, theory: 1 },
    { query: "mean of 5,000 bits", measured: measuredSensitivity(large, "mean").value, theory: 0.5 / 4999 },
    {
      query: "sum of 10 bits > 5, mean over databases",
      measured: average(() => measuredSensitivity(bits(10), { threshold: 5 }).value),
      theory: 210 / 1024, // The chance of exactly six ones
    },
  ];

  const recovered = (guess: (database: number[]) => number): number =>
    average(() => {
      const database = bits(10);
      return Number(Number(guess(database) > 0.5) === database[9]);
    });
  const attacks = [
    ...(["sum", "mean", "threshold"] as const).map((name) => ({
      answers: `exact ${name}`,
      "share of bits recovered": recovered(
        (database) =>
          differencingAttack(database, name === "threshold" ? { threshold: sum(database) - 1 } : name, 9).value,
      ),
      "most that is possible": 1,
    })),
    ...[0.1, 0.5, 2].map((epsilon) => {
      const release = (database: number[]): number => privateSum(database, { epsilon, bounds: [0, 1], random }).value;
      return {
        answers: `private sum, ε = ${epsilon}`,
        "share of bits recovered": recovered((database) => release(database) - release(database.slice(0, 9))),
        "most that is possible": 1 / (1 + Math.exp(-epsilon)),
      };
    }),
  ];

  const biases = [0.2, 0.5, 0.7];
  const surveys = biases.flatMap((bias) =>
    [10, 100, 1000, 10_000].map((people) => {
      const { epsilon, answer, estimate } = randomizedResponse({ bias }, random);
      const database = bits(people);
      const ask = (): number => estimate(database.filter((bit) => answer(bit === 1)).length, people).value;
      const error = rootMeanSquare(() => ask() - sum(database) / people, trials / 10);
      return {
        bias,
        ε: epsilon,
        people,
        error,
        theory: Math.sqrt(((bias / 2) * (1 - bias / 2)) / people) / (1 - bias),
      };
    }),
  );

  const hundred = bits(100);
  const [total, share] = [sum(hundred), sum(hundred) / 100];
  const options = { epsilon: 0.5, bounds: [0, 1], random } as const;
  const laplace = [
    { query: "sum", error: rootMeanSquare(() => privateSum(hundred, options).value - total), theory: Math.sqrt(8) },
    {
      query: "mean",
      error: rootMeanSquare(() => privateMean(hundred, options).value - share),
      theory: (Math.sqrt(8) * Math.hypot(share, 1 - share)) / 100,
    },
  ];

  return {
    tables: [
      { title: `Measured sensitivity (seed ${SEED})`, rows: sensitivities },
      { title: `Differencing attack on the last of 10 bits, ${trials} databases`, rows: attacks },
      { title: "Randomized response: root mean squared error of the estimated share", rows: surveys },
      { title: "Laplace noise on 100 bits at ε = 0.5: root mean squared error", rows: laplace },
    ],
    charts: {
      "randomized-response": {
        title: "Randomized response: measured (dots) and in theory (lines)",
        x: { label: "people", log: true },
        y: { label: "root mean squared error", log: true },
        series: biases.flatMap((bias) => {
          const rows = surveys.filter((row) => row.bias === bias);
          return [
            { name: `bias ${bias}`, kind: "line", points: rows.map(({ people, theory }) => [people, theory] as const) },
            { name: `bias ${bias}`, kind: "dots", points: rows.map(({ people, error }) => [people, error] as const) },
          ] as const;
        }),
      },
    },
  };
}
