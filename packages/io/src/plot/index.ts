export type { Axis, Chart, Series } from "./chart.ts";
export { plotSvg } from "./svg.ts";
