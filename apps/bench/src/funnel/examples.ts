import {
  binaryOneRoundLeakage,
  binarySource,
  binaryTwoRounds,
  erasureDistortion,
  evaluateProtocol,
} from "@lwpir/funnel";
import { achievableUnderLogLoss, gaussianMechanism } from "@lwpir/funnel/gaussian";
import { range } from "@lwpir/infotheory";
import { gaussian } from "@lwpir/infotheory/gaussian";
import type { Chart } from "@lwpir/io/plot";
import type { Outcome } from "../suite.ts";

const [P, ALPHA, BETA] = [0.03, 0.35, 0.55];
/** As Moraffah and Sankar print them. Their two-round sum omits I(Y₁; X₂). */
const PUBLISHED = { distortion: 0.8116, twoRounds: 1.1876, oneRound: 1.3832 };

const unit = range(51).map((i) => i / 50);

function twoRounds(beta: number): [distortion: number, sumLeakage: number] {
  const point = evaluateProtocol(binarySource(P), binaryTwoRounds(ALPHA, beta), { x1: erasureDistortion(2) });
  return [point.distortion1, point.leakage1 + point.leakage2];
}

function binaryChart(): Chart {
  // At β = 0 an erasure also gives the bit away, and the distortion jumps to 0.
  const two = unit.slice(1).map(twoRounds);
  return {
    title: `The binary example, p = ${P}`,
    x: { label: "B's erasure distortion", domain: [0.35, 1] },
    y: { label: "Sum leakage (bits)" },
    series: [
      {
        name: "One round, optimal",
        kind: "line",
        points: two.map(([d]) => [d, binaryOneRoundLeakage(P, Math.min(1, d))]),
      },
      { name: `Two rounds, α = ${ALPHA}`, kind: "line", points: two },
      { name: `β = ${BETA}`, kind: "dots", points: [twoRounds(BETA)] },
    ],
  };
}

function gaussianCharts(): Record<string, Chart> {
  const source = gaussian(
    ["x", "y", "z"],
    [
      [1, 0.8, 0.5],
      [0.8, 1, 0.4],
      [0.5, 0.4, 1],
    ],
  );
  const roles = { public: "x", private: "y", side: "z" };
  const y = { label: "Leakage I(Y; U, Z) (bits)", domain: [0, 0.8] } as const;
  const logLoss = unit.map((t) => [4 * t, achievableUnderLogLoss(source, roles, 4 * t)] as const);
  return {
    "gaussian-squared-error": {
      title: "Gaussian source: X correlates 0.8 with Y and 0.5 with Z",
      x: { label: "Mean squared error" },
      y,
      series: [
        {
          name: "Gaussian noise, optimal",
          kind: "line",
          points: unit.map((d) => [d, gaussianMechanism(source, roles, d).leakageBits]),
        },
      ],
    },
    "gaussian-log-loss": {
      title: "Gaussian source under log-loss",
      x: { label: "Utility I(X; U, Z) (bits)" },
      y,
      series: [
        {
          name: "Gaussian noise: achievable, not optimal",
          kind: "line",
          points: logLoss.map(([bits, point]) => [bits, point.leakageBits]),
        },
        { name: "Infimum", kind: "dashed", points: logLoss.map(([bits, point]) => [bits, point.infimumBits]) },
      ],
    },
  };
}

/** The examples that have closed forms. */
export function examples(): Outcome {
  const [distortion, sumLeakage] = twoRounds(BETA);
  const rows = [
    { figure: "Distortion of two rounds", published: PUBLISHED.distortion, ours: distortion },
    { figure: "Sum leakage of two rounds, bits", published: PUBLISHED.twoRounds, ours: sumLeakage },
    {
      figure: "One round at the published distortion, bits",
      published: PUBLISHED.oneRound,
      ours: binaryOneRoundLeakage(P, PUBLISHED.distortion),
    },
    { figure: "One round at our distortion, bits", published: "", ours: binaryOneRoundLeakage(P, distortion) },
  ];
  return {
    tables: [{ title: `The binary example at p = ${P}, α = ${ALPHA}, β = ${BETA}`, rows }],
    charts: { "binary-interaction": binaryChart(), ...gaussianCharts() },
  };
}
