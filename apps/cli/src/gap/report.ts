import type { Chart, Series } from "@lwpir/io/plot";
import type { Attack, GapReport, Metric, Roles } from "@lwpir/theory/gap";
import { figure, table } from "../output.ts";

const UNITS: Record<Metric, string> = {
  rows: "share of rows changed",
  cells: "mean change of a cell",
  squared: "squared error",
};

/** A chance, to four decimals. */
export const chance = (value: number): string => value.toFixed(4);

/** A row of a table of adversaries. */
export const attackRow = (name: string, { accuracy, balancedAccuracy }: Attack): string[] => [
  name,
  chance(accuracy),
  chance(balancedAccuracy),
];

/** The paragraphs that every report starts with. */
export function reportText(report: GapReport, roles: Roles, budget: number): string[] {
  const { method, metric, rows, blind, before, distortion, intervals } = report;
  const span = (interval: readonly number[]): string => interval.map(chance).join(" to ");
  const [low, high] = intervals.distortion.map((value) => Number(value.toPrecision(3)));
  return [
    table([
      [`Guessing ${roles.private}`, "accuracy", "balanced accuracy"],
      attackRow("blindly", blind),
      attackRow("before", before),
      attackRow("after", report),
      ["after, on other samples (95%)", span(intervals.accuracy), span(intervals.balancedAccuracy)],
    ]),
    `Distortion (${UNITS[metric]}): ${figure(distortion)} of a budget of ${figure(budget)}; ${low} to ${high} on other samples.\n` +
      (method === "exact"
        ? `Exact for the best possible adversary on these ${rows} rows.`
        : `An estimate, from the best fresh attacker on ${rows} held-out rows. A stronger attacker may do better.`),
  ];
}

/** Warns when a table mechanism will not know a noticeable share of new rows. */
export function unseenText(unseenShare: number): string | false {
  return (
    unseenShare >= 0.001 &&
    `About ${(100 * unseenShare).toFixed(1)}% of new rows will hold public values that these do not, and apply refuses those.`
  );
}

/** Accuracy against distortion, over the blind guess's line. */
export function tradeOffChart(report: GapReport, roles: Roles, series: Series[], balanced = false): Chart {
  const blind = balanced ? report.blind.balancedAccuracy : report.blind.accuracy;
  const distortions = series.flatMap(({ points }) => points.map(([distortion]) => distortion));
  return {
    title: `Hiding ${roles.private}`,
    x: { label: `Distortion (${UNITS[report.metric]})` },
    y: { label: balanced ? "Balanced accuracy" : "Accuracy" },
    series: [
      ...series,
      { name: "Blind guess", kind: "dashed", points: [0, Math.max(...distortions)].map((d) => [d, blind]) },
    ],
  };
}
