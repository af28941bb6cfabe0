import { expect, test } from "@jest/globals";
import { DOMParser } from "linkedom";
import { plotSvg, type Chart } from "./index.ts";

const parse = (chart: Chart) => new DOMParser().parseFromString(plotSvg(chart), "image/svg+xml");

test("labels stay text", () => {
  const label = '</text><script>alert("&")</script>';
  const svg = parse({ title: label, x: { label }, y: { label }, series: [{ name: label, kind: "line", points: [] }] });
  expect(svg.querySelector("script")).toBeNull();
  expect([...svg.querySelectorAll("text")].filter((text) => text.textContent === label)).toHaveLength(4);
});

test("a log axis spaces decades evenly and leaves out zero", () => {
  const points = [0, 1, 10, 100].map((x) => [x, 1] as const);
  const svg = parse({ x: { label: "x", log: true }, y: { label: "y" }, series: [{ name: "a", kind: "line", points }] });
  const path: string = svg.querySelector('[aria-label="line"] path')!.getAttribute("d");
  const xs = [...path.matchAll(/[ML]([\d.]+)/g)].map((match) => Number(match[1]));
  expect(xs).toHaveLength(3);
  expect(xs[1] - xs[0]).toBeCloseTo(xs[2] - xs[1], 1);
});
