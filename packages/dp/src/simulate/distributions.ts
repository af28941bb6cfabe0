import { integerWeights, normalize, range, weightedSampler, type Distribution, type Random } from "@lwpir/infotheory";
import { checkWhole, show } from "../checks.ts";
import { domainSize } from "../local/domain.ts";

const WEIGHTS = {
  uniform: () => 1,
  // Normalised exponential draws are uniform on the simplex.
  dirichlet: (_item, _k, random) => -Math.log(1 - random.uniform()),
  "two-step": (item, k) => (item < k / 2 ? 3 : 1),
  zipf: (item) => 1 / (item + 1),
  geometric: (item) => 0.8 ** item,
} satisfies Record<string, (item: number, k: number, random: Random) => number>;

/** The name of a standard test distribution. */
export type DistributionName = keyof typeof WEIGHTS;

/** Uniform, Dirichlet(1), two steps in the ratio 3 : 1, Zipf(1), and geometric with ratio 0.8. */
export const distributionNames = Object.keys(WEIGHTS) as readonly DistributionName[];

/** A standard test distribution on k items. Only `dirichlet` uses `random`. */
export function testDistribution(name: DistributionName, k: number, random: Random): Distribution {
  if (!distributionNames.includes(name)) {
    throw new RangeError(`the distribution is ${show(name)}, but must be one of ${distributionNames.join(", ")}`);
  }
  const weights = range(domainSize(k)).map((item) => WEIGHTS[name](item, k, random));
  return normalize(weights);
}

/** A way to draw the items of any number of independent people from a distribution. */
export function population(truth: Distribution, random: Random): (people: number) => Int32Array {
  const draw = weightedSampler(integerWeights(truth, 2 ** 32));
  return (people) => {
    checkWhole("the number of people", people, 0);
    const items = new Int32Array(people);
    for (let i = 0; i < people; i++) items[i] = draw(random);
    return items;
  };
}
