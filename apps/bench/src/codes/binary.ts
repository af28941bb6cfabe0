import { binaryEntropy, range } from "@lwpir/infotheory";
import type { Context, Outcome } from "../suite.ts";
import { design } from "./design.ts";

const [FILES, BUCKET] = [16, 8];

/** P(1), bits in a file, and distortion. The first two are the quick run. */
const CASES = [
  [0.5, 20, 0.125],
  [0.5, 4096, 0.125],
  [0.5, 4096, 0.05],
  [0.5, 4096, 0.1],
  [0.5, 4096, 0.15],
  [0.5, 4096, 0.2],
  [0.1, 4096, 0.03],
  [0.3, 4096, 0.2],
] as const;

function shannonLimit(p: number, distortion: number): number {
  return BUCKET * (binaryEntropy(p) - binaryEntropy(distortion));
}

/** Designs schemes for files of bits, and audits them. */
export async function binary(context: Context): Promise<Outcome> {
  const results = [];
  for (const [p, length, allowed] of CASES.slice(0, context.quick ? 2 : undefined)) {
    const options = `--source bernoulli:${p} --files ${FILES} --length ${length} --leakage 1/${BUCKET} --distortion ${allowed}`;
    results.push({ p, length, allowed, ...(await design(context, options)) });
  }
  const rows = results.map(({ p, length, allowed, rate, distortion }) => ({
    "P(1)": p,
    "bits in a file": length,
    "allowed distortion": allowed,
    distortion,
    rate,
    "Shannon limit": shannonLimit(p, allowed),
    "excess (%)": 100 * (rate / shannonLimit(p, allowed) - 1),
  }));
  const fair = results.filter(({ p }) => p === 0.5);
  const dots = [...new Set(fair.map(({ length }) => length))].map((bits) => ({
    name: `Designed, ${bits} bits a file`,
    kind: "dots" as const,
    points: fair.filter(({ length }) => length === bits).map(({ distortion, rate }) => [distortion, rate] as const),
  }));
  const limit = range(41).map((i) => [0.03 + i / 200, shannonLimit(0.5, 0.03 + i / 200)] as const);
  return {
    tables: [{ title: `${FILES} files of bits at leakage 1/${BUCKET}, audited on fresh databases`, rows }],
    charts: {
      "binary-codes": {
        title: `${FILES} files of fair bits at leakage 1/${BUCKET}`,
        x: { label: "Distortion (share of wrong bits)" },
        y: { label: "Rate (bits per bit of one file)" },
        series: [{ name: "Shannon limit", kind: "line", points: limit }, ...dots],
      },
    },
  };
}
