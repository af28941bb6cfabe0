import * as Plot from "@observablehq/plot";
import { parseHTML } from "linkedom";
import type { Axis, Chart, Series } from "./chart.ts";

/** Okabe and Ito's palette, which stays distinct under colour blindness, with grey for its faint yellow. */
const COLOURS = ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000", "#888888"];
/** Shapes tell dots apart in grey print, and past eight series. */
const SYMBOLS = ["circle", "square", "triangle", "diamond", "cross", "star", "wye"] as const;

const FONT_SIZE = 13;
const LINE_HEIGHT = 20;
const KEY_WIDTH = 26;
const MARGIN = { left: 68, right: 24, bottom: 48 };

interface LegendEntry {
  readonly name: string;
  /** Pixels from the left edge of the frame. */
  readonly left: number;
  readonly row: number;
}

/** Flows the names into rows. No font is at hand to measure, so a generous average width stands in. */
function layOutLegend(names: readonly string[], width: number): LegendEntry[] {
  let [left, row] = [0, 0];
  return names.map((name) => {
    const length = KEY_WIDTH + 6 + 0.56 * FONT_SIZE * name.length;
    if (left > 0 && left + length > width) [left, row] = [0, row + 1];
    const entry = { name, left, row };
    left += length + 14;
    return entry;
  });
}

/** XML has no way to write most control characters. */
function printable(text: string): string {
  return text.replace(/\p{Cc}/gu, " ");
}

/** 1, 2 and 5 of each decade where there are few decades; otherwise a count, for the library to place. */
function logTicks(smallest: number, largest: number): number | number[] {
  const decade = 10 ** Math.floor(Math.log10(smallest));
  const ticks = [1, 10, 100, 1000].flatMap((power) => [1, 2, 5].map((digit) => digit * power * decade));
  const shown = ticks.filter((tick) => tick >= smallest && tick <= largest);
  return shown.length >= 3 && largest <= 1000 * decade ? shown : 5;
}

function scale({ label, log, domain }: Axis, values: readonly number[]): Plot.ScaleOptions {
  const shown = domain ?? values.filter((value) => Number.isFinite(value) && (!log || value > 0));
  const largest = shown.reduce((most, value) => Math.max(most, Math.abs(value)), 0);
  const smallest = log ? shown.reduce((least, value) => Math.min(least, value), Infinity) : largest;
  return {
    type: log ? "log" : "linear",
    label: printable(label),
    labelAnchor: "center",
    labelArrow: "none",
    grid: true,
    ticks: log ? logTicks(smallest, largest) : 7,
    // The default would write a thousandth as "1m".
    tickFormat: largest >= 1e6 || (smallest > 0 && smallest < 1e-3) ? "~e" : ",~f",
    ...(domain ? { domain } : { nice: !log, inset: 8 }),
  };
}

function dataMark({ kind, points }: Series, style: number, { x, y }: Chart): Plot.Markish {
  const colour = COLOURS[style % COLOURS.length];
  const at =
    (k: number, { log }: Axis) =>
    (point: readonly number[]) =>
      Number.isFinite(point[k]) && (!log || point[k] > 0) ? point[k] : NaN;
  const shared = { x: at(0, x), clip: Boolean(x.domain ?? y.domain) };
  if (kind === "band") return Plot.areaY(points, { ...shared, y1: at(1, y), y2: at(2, y), fill: colour, opacity: 0.2 });
  if (kind === "dots") return Plot.dot(points, { ...shared, y: at(1, y), ...dotStyle(style) });
  return Plot.line(points, { ...shared, y: at(1, y), ...lineStyle(kind, style) });
}

function dotStyle(style: number): Plot.DotOptions {
  return { r: 3.5, fill: COLOURS[style % COLOURS.length], symbol: SYMBOLS[style % SYMBOLS.length] };
}

function lineStyle(kind: Series["kind"], style: number): Plot.MarkOptions {
  const stroke = COLOURS[style % COLOURS.length];
  if (kind === "band") return { stroke, strokeWidth: 11, opacity: 0.2 };
  return { stroke, strokeWidth: 2, strokeDasharray: kind === "dashed" ? "6 4" : undefined };
}

/** A sample of the series for the legend, centred `dx` and `dy` pixels from the frame's top left corner. */
function keyMark({ kind }: Series, style: number, dx: number, dy: number): Plot.Markish {
  const place = { frameAnchor: "top-left", dx, dy } as const;
  if (kind === "dots") return Plot.dot([0], { ...place, x: null, y: null, ...dotStyle(style) } as Plot.DotOptions);
  const stroke = { ...lineStyle(kind, style), strokeLinecap: "butt" };
  const draw = (path: { moveTo(x: number, y: number): void; lineTo(x: number, y: number): void }): void => {
    path.moveTo(-KEY_WIDTH / 2, 0);
    path.lineTo(KEY_WIDTH / 2, 0);
  };
  return Plot.dot([0], { ...place, x: null, y: null, ...stroke, symbol: { draw } } as Plot.DotOptions);
}

/**
 * Draws a chart as a self-contained SVG document. Labels are always text, never markup.
 * Points that an axis cannot show (not finite, or not positive on a log axis) are left out.
 */
export function plotSvg(chart: Chart): string {
  const { title, x, y, series, width = 640, height = 400 } = chart;
  const names = [...new Set(series.map(({ name }) => name))];
  const legend = layOutLegend(names, width - MARGIN.left - MARGIN.right);
  const legendRows = (legend.at(-1)?.row ?? -1) + 1;
  const marginTop = LINE_HEIGHT * (legendRows + (title ? 1.4 : 0)) + 14;
  const rowCentre = (row: number): number => LINE_HEIGHT * (row - legendRows) + 4;
  const text = (words: string, options: Plot.TextOptions): Plot.Markish =>
    Plot.text([printable(words)], { frameAnchor: "top-left", lineAnchor: "middle", ...options });

  const { document } = parseHTML("<html></html>");
  const svg = Plot.plot({
    document,
    width,
    height: height + marginTop,
    marginTop,
    marginLeft: MARGIN.left,
    marginRight: MARGIN.right,
    marginBottom: MARGIN.bottom,
    x: scale(
      x,
      series.flatMap(({ points }) => points.map((point) => point[0])),
    ),
    y: scale(
      y,
      series.flatMap(({ points }) => points.flatMap((point) => point.slice(1))),
    ),
    marks: [
      Plot.frame({ stroke: "#444" }),
      series.map((one) => dataMark(one, names.indexOf(one.name), chart)),
      title ? text(title, { dy: rowCentre(-1.3), fontSize: FONT_SIZE + 2, fontWeight: "bold" }) : null,
      legend.map(({ name, left, row }, style) => [
        series
          .filter((one) => one.name === name)
          .map((one) => keyMark(one, style, left + KEY_WIDTH / 2, rowCentre(row))),
        text(name, { dx: left + KEY_WIDTH + 6, dy: rowCentre(row) }),
      ]),
    ],
  });

  // The style sheet would leak into a page that inlines the chart; attributes and a backdrop do its work.
  svg.querySelector("style")?.remove();
  svg.insertAdjacentHTML("afterbegin", '<rect width="100%" height="100%" fill="white"></rect>');
  svg.setAttribute("xmlns", "http://www.w3.org/2000/svg");
  svg.setAttribute("font-family", "Helvetica, Arial, sans-serif");
  svg.setAttribute("font-size", String(FONT_SIZE));
  svg.setAttribute("color", "black");
  return `${svg.outerHTML.replaceAll("&nbsp;", "&#160;")}\n`;
}
