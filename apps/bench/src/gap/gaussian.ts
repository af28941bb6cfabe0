import { range, seededRandom, sum } from "@lwpir/infotheory";
import type { NetworkMechanism } from "@lwpir/infotheory/mechanism";
import { forwardPass } from "@lwpir/models/gap";
import { gaussianSample, mapAttack } from "@lwpir/theory/gap";
import { trainNetwork } from "@lwpir/train/gap";
import type { Context, Outcome } from "../suite.ts";

const ROWS = 50_000;
/** Midpoints of equal steps across ±6 deviations. */
const GRID = range(2400).map((i) => (i + 0.5) / 200 - 6);

const density = (z: number): number => Math.exp((-z * z) / 2) / Math.sqrt(2 * Math.PI);

/** Φ, by the midpoint rule. */
const normalCdf = (z: number): number =>
  0.5 + (z / 1000) * sum(range(1000).map((i) => density((z * (i + 0.5)) / 1000)));

/** The MAP adversary's accuracy and the distortion under the true mixture, by integrating the network's chances. */
function integrate(mechanism: NetworkMechanism): { accuracy: number; distortion: number } {
  const values = mechanism.features[0].values as number[];
  const joint = values.map(() => [0, 0]);
  let distortion = 0;
  mechanism.secret?.values.forEach((label, y) => {
    const codes = GRID.map((z) => [z + 6 * Number(label) - 3, y]);
    const chances = forwardPass(mechanism, codes, seededRandom(0));
    codes.forEach(([x], i) =>
      values.forEach((value, j) => {
        const mass = (chances[i * values.length + j] * density(GRID[i])) / 400;
        joint[j][y] += mass;
        distortion += mass * (value - x) ** 2;
      }),
    );
  });
  return { accuracy: mapAttack(joint).accuracy, distortion };
}

/** X ~ N(±3, 1) by a fair private bit, under squared error. */
export async function gaussian({ quick }: Context): Promise<Outcome> {
  const noise = (budget: number): number => normalCdf(3 / Math.sqrt(1 + budget));
  const shift = (budget: number): number => normalCdf(3 - Math.sqrt(budget));
  const data = gaussianSample(ROWS, seededRandom(1));
  const rows = [];
  for (const budget of quick ? [4] : range(9).map((i) => i + 1)) {
    const options = { metric: "squared", steps: quick ? 400 : undefined } as const;
    const { accuracy, distortion } = integrate(
      await trainNetwork(data, { public: ["x"], private: "y" }, budget, options),
    );
    const baselines = { "added noise": noise(budget), "shifted classes": shift(budget) };
    rows.push({
      budget,
      distortion,
      learned: accuracy,
      ...baselines,
      "over the better": accuracy - Math.min(...Object.values(baselines)),
    });
  }
  const curve = (accuracy: (budget: number) => number): [number, number][] =>
    range(91).map((i) => [i / 10, accuracy(i / 10)]);
  return {
    tables: [{ title: `MAP accuracy and distortion under the true mixture, after training on ${ROWS} rows`, rows }],
    charts: {
      "gap-gaussian": {
        title: "Hiding the class of N(±3, 1)",
        x: { label: "Distortion (squared error)" },
        y: { label: "Accuracy of the MAP adversary" },
        series: [
          { name: "Added noise", kind: "dashed", points: curve(noise) },
          { name: "Shifted classes", kind: "line", points: curve(shift) },
          { name: "Learned", kind: "dots", points: rows.map(({ distortion, learned }) => [distortion, learned]) },
        ],
      },
    },
  };
}
