import { range, type Certificate } from "@lwpir/infotheory";
import type { Series } from "@lwpir/io/plot";
import type { Tradeoff } from "@lwpir/theory";
import { savePlot } from "../files.ts";
import { figure } from "../output.ts";

/** `count` evenly spaced values, both ends included. */
export function spaced([from, to]: readonly [number, number], count: number): number[] {
  return [...new Set(range(count).map((i) => (i === count - 1 ? to : from + ((to - from) * i) / (count - 1))))];
}

/** `count` leakages, both ends included. The rate goes as 1/L, so guessing probabilities are spaced by their ratio. */
export function spacedLeakages([least, most]: readonly [number, number], count: number): number[] {
  return least > 0 ? [...new Set(spaced([1, 0], count).map((power) => least ** power))] : spaced([least, most], count);
}

/** A few leakages from perfect privacy to none. The middle one is a simple fraction. */
export function someLeakages([least, most]: readonly [number, number]): number[] {
  const middle = least > 0 ? 1 / Math.max(1.5, Math.round(least ** -0.5)) : most / 2;
  return [...new Set([least, Math.max(least, middle), most])];
}

/** One number where the ends agree to the digits shown, and otherwise both. */
export function interval({ lower, upper }: Certificate): string {
  return upper - lower <= 1e-7 * upper || figure(lower) === figure(upper)
    ? figure(upper)
    : `${figure(lower)} to ${figure(upper)}`;
}

/** The name of a leakage in a table or a legend. */
export const leakageLabel = (leakage: number): string => `L = ${Number(leakage.toPrecision(4))}`;

/** The proven rate against distortion at one leakage: a line where it is exact, and otherwise a band. */
export function provenSeries(bounds: Tradeoff, leakage: number, distortions: readonly number[]): Series[] {
  const name = leakageLabel(leakage);
  const curve = distortions.map((distortion) => ({ distortion, ...bounds.rate({ distortion, leakage }) }));
  const edge = (end: keyof Certificate): [number, number][] => curve.map((point) => [point.distortion, point[end]]);
  if (curve.every(({ lower, upper }) => upper - lower < 1e-6)) return [{ name, kind: "line", points: edge("upper") }];
  return [
    { name, kind: "band", points: curve.map(({ distortion, lower, upper }) => [distortion, lower, upper]) },
    { name, kind: "line", points: edge("lower") },
  ];
}

/** Writes a chart of rate against distortion. */
export async function plotRates(path: string, title: string, series: Series[], log = false): Promise<void> {
  await savePlot(path, {
    title,
    x: { label: "Distortion per symbol" },
    y: { label: "Rate (bits per symbol)", log },
    series,
  });
}
