import { bestMechanism, expectedError } from "@lwpir/dp";
import { distributionNames, simulate, testDistribution } from "@lwpir/dp/simulate";
import { seededRandom } from "@lwpir/infotheory";
import type { Context, Outcome } from "../suite.ts";

/** The default mechanism's squared error on the five distributions, beside plain Hadamard Response with projection. */
export function accuracy({ quick }: Context): Outcome {
  const [k, epsilon, seed] = [1000, 1, 1];
  const [people, runs] = quick ? [100_000, 2] : [1_000_000, 10];
  const mechanism = bestMechanism(k, epsilon);
  const random = seededRandom(seed);
  const rows = distributionNames.map((distribution) => {
    const survey = { truth: testDistribution(distribution, k, random), people, epsilon, runs };
    const { raw, projected, calibrated } = simulate("default", survey, random);
    return {
      distribution,
      "unbiased, in theory": expectedError(mechanism, k, epsilon) / people,
      unbiased: raw,
      projected,
      calibrated,
      "gain over projection": projected / calibrated,
      "Hadamard, projected": simulate("hadamard", survey, random).projected,
    };
  });
  const title = `Squared error of ${mechanism}: ${people} people, ${k} items, ε = ${epsilon}, mean of ${runs} runs, seed ${seed}`;
  return { tables: [{ title, rows }] };
}
