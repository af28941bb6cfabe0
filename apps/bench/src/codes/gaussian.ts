import type { Chart } from "@lwpir/io/plot";
import type { Context, Outcome } from "../suite.ts";
import { design } from "./design.ts";

const SIGMA = 3;

/** Published by Weng et al. (2022): the error of their vector quantisers at each rate, for leakage 1, 1/2, 1/3 and 1/4. */
const PUBLISHED = [
  { rate: 2, errors: [0.917355, 2.97939, 4.39033, 5.3232] },
  { rate: 4, errors: [0.0718291, 0.828096, 1.88279, 2.8366] },
];

/** Designs schemes for four files of three normal numbers. Their files' known means change no error, so ours are 0. */
export async function gaussian(context: Context): Promise<Outcome> {
  const rows = [];
  const charts: Record<string, Chart> = {};
  for (const { rate, errors } of PUBLISHED) {
    const results = [];
    for (const [i, published] of errors.slice(0, context.quick ? 1 : undefined).entries()) {
      const size = i + 1;
      const options = `--source gaussian:${SIGMA} --files 4 --length 3 --leakage 1/${size} --rate ${rate} --average`;
      const report = await design(context, options);
      results.push({
        leakage: report.leakage.guess,
        "allowed rate": rate,
        rate: report.rate,
        error: report.distortion,
        "standard error": report.spread.standardError,
        published,
        "Shannon limit": SIGMA ** 2 * 4 ** (-rate / size),
        "design and audit (s)": report.seconds,
      });
    }
    rows.push(...results);
    charts[`gaussian-codes-rate-${rate}`] = {
      title: `Four Gaussian files of three numbers, at rate ${rate}`,
      x: { label: "Leakage (chance of guessing the file)" },
      y: { label: "Mean squared error" },
      series: [
        {
          name: "Published (Weng et al. 2022)",
          kind: "dots",
          points: results.map((row) => [row.leakage, row.published]),
        },
        { name: "Designed", kind: "dots", points: results.map((row) => [row.leakage, row.error]) },
        { name: "Shannon limit", kind: "dots", points: results.map((row) => [row.leakage, row["Shannon limit"]]) },
      ],
    };
  }
  return {
    tables: [
      { title: "Four files of three normal numbers: mean squared error on fresh databases, in prefix-code bits", rows },
    ],
    charts,
  };
}
