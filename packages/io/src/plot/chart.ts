/** One axis of a chart. */
export interface Axis {
  /** The quantity and its unit. */
  readonly label: string;
  readonly log?: boolean;
  /** The range shown; by default, that of the data. */
  readonly domain?: readonly [number, number];
}

/** Points (x, y) or, for a band, (x, low, high). Series of one name share a colour and an entry in the legend. */
export type Series =
  | {
      readonly name: string;
      readonly kind: "line" | "dashed" | "dots";
      readonly points: readonly (readonly [number, number])[];
    }
  | { readonly name: string; readonly kind: "band"; readonly points: readonly (readonly [number, number, number])[] };

/** A chart as plain data. */
export interface Chart {
  readonly title?: string;
  readonly x: Axis;
  readonly y: Axis;
  readonly series: readonly Series[];
  /** In pixels; 640 by default. */
  readonly width?: number;
  /** In pixels, without the title and legend; 400 by default. */
  readonly height?: number;
}
