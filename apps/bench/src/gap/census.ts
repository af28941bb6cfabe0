import { seededRandom } from "@lwpir/infotheory";
import type { Dataset } from "@lwpir/infotheory/mechanism";
import type { Series } from "@lwpir/io/plot";
import { readTable } from "@lwpir/io/table";
import { solveGap, tabulate } from "@lwpir/theory/gap";
import { holdOutRows, networkReporter, trainNetwork, type NetworkReport } from "@lwpir/train/gap";
import { adultCsv, withoutAdult } from "../adult.ts";
import type { Context, Outcome, ResultTable } from "../suite.ts";

const EXACT = [
  { public: ["occupation"], private: "sex" },
  { public: ["education", "marital-status"], private: "income" },
];

async function optima(data: Dataset): Promise<ResultTable> {
  const rows = [];
  for (const roles of EXACT) {
    const { joint } = await tabulate(data, roles);
    for (const budget of [0, 0.02, 0.05, 0.1]) {
      const dependent = (await solveGap({ joint }, budget)).accuracy;
      const independent = (await solveGap({ joint, independent: true }, budget)).accuracy;
      rows.push({ public: roles.public.join(), private: roles.private, budget, dependent, independent });
    }
  }
  return { title: "Least accuracy of a MAP adversary for a share of rows changed, on all 32,561 rows", rows };
}

/** Exact optima on a few columns, and a deep privatizer on all of them. */
export async function census(context: Context): Promise<Outcome> {
  const csv = await adultCsv(context);
  if (!csv) return withoutAdult;
  const { columns, rows: text } = await readTable(csv);
  const data = { columns, rows: text.map((row) => row.map((cell) => (/^\d+$/.test(cell) ? Number(cell) : cell))) };

  const roles = { public: columns.filter((name) => name !== "sex" && name !== "income"), private: "sex" };
  const split = holdOutRows(
    { columns, rows: data.rows.slice(0, context.quick ? 3000 : undefined) },
    columns,
    seededRandom(0),
  );
  const reportOn = await networkReporter(split, roles, { target: "income" });
  const reports: NetworkReport[] = [];
  const budgets = context.quick ? [0.08] : [0.03, 0.06, 0.08, 0.15];
  for (const budget of budgets) {
    reports.push(
      await reportOn(await trainNetwork(split.training, roles, budget, context.quick ? { steps: 150 } : {})),
    );
  }

  const [{ blind, before, utility, rows: heldOut }] = reports;
  const row = (
    budget: number,
    distortion: number,
    { accuracy, balancedAccuracy } = before,
    income = NaN,
  ): Record<string, number> => ({
    budget,
    distortion,
    attacker: accuracy,
    "over a blind guess": accuracy - blind.accuracy,
    "attacker, balanced": balancedAccuracy,
    income,
    "income lost": (utility?.before ?? NaN) - income,
  });
  const rows = [
    row(0, 0, before, utility?.before),
    ...reports.map((report, i) => row(budgets[i], report.distortion, report, report.utility?.after)),
  ];
  const curve = (name: string, key: string): Series[] =>
    (["line", "dots"] as const).map((kind) => ({
      name,
      kind,
      points: rows.map((each) => [each.distortion, each[key]]),
    }));
  return {
    tables: [
      await optima(data),
      { title: `Hiding sex in all but income: accuracy of the best fresh model on ${heldOut} held-out rows`, rows },
    ],
    charts: {
      "gap-census": {
        title: "Hiding sex in the Adult census",
        x: { label: "Distortion (mean change of a cell)" },
        y: { label: "Accuracy on held-out rows" },
        series: [
          ...curve("Predicting income", "income"),
          ...curve("Guessing sex", "attacker"),
          ...curve("Guessing sex, balanced", "attacker, balanced"),
          {
            name: "Guessing sex blindly",
            kind: "dashed",
            points: rows.map((each) => [each.distortion, blind.accuracy]),
          },
        ],
      },
    },
  };
}
