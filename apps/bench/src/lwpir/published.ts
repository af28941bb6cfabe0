/** A result as Hærem's thesis prints it. `rate` is missing where the thesis reached nothing. */
export interface PublishedPoint {
  readonly leakage: number;
  readonly distortion: number;
  readonly rate?: number;
}

/** One of the thesis's tables, and the figure that plots it. */
export interface PublishedTable {
  readonly table: string;
  readonly figure: string;
  readonly loss: "mse" | "ce" | "alpha";
  /** Whether the privatizer was fixed at Theorem 2's. */
  readonly fixed: boolean;
  readonly points: readonly PublishedPoint[];
}

const points = (...rows: [leakage: number, distortion: number, rate?: number][]): PublishedPoint[] =>
  rows.map(([leakage, distortion, rate]) => ({ leakage, distortion, rate }));

/** Tables A.4 to A.8 of Hærem, "Neural Networks for Lossy Weakly-Private Information Retrieval" (2021). */
export const PUBLISHED: readonly PublishedTable[] = [
  {
    table: "A.4",
    figure: "5.3",
    loss: "mse",
    fixed: true,
    points: points(
      [2 / 3, 0, 1.833333373],
      [2 / 3, 0.05],
      [2 / 3, 0.08333333, 1.5000006],
      [2 / 3, 0.1],
      [2 / 3, 0.15],
      [2 / 3, 0.19798252, 0.8184944391],
      [2 / 3, 0.3333333, 0.3735464662],
      [2 / 3, 0.34999996, 0.300000715],
      [2 / 3, 0.39999995, 0.2000000775],
      [2 / 3, 0.44999978, 0.1000001729],
      [2 / 3, 0.4999998, 2.6e-7],
    ),
  },
  {
    table: "A.5",
    figure: "5.4",
    loss: "mse",
    fixed: false,
    points: points([0.510389, 0, 2], [0.5, 0.125, 1.5], [0.5, 0.25, 0.811279], [0.5, 0.5, 0]),
  },
  {
    table: "A.6",
    figure: "5.5",
    loss: "mse",
    fixed: false,
    points: points(
      [0.800436, 0.099782, 1],
      [0.7492, 0.24263562, 0.578],
      [0.81173, 0.34413117, 0.3117376],
      [0.69176, 0.40412, 0.191761],
    ),
  },
  {
    table: "A.7",
    figure: "5.6",
    loss: "ce",
    fixed: false,
    points: points([0.5, 0.125, 1.5], [0.5, 0.25, 0.811279], [0.5, 0.5, 0]),
  },
  {
    table: "A.8",
    figure: "5.7",
    loss: "alpha",
    fixed: false,
    points: points([0.5, 0, 2], [0.5, 0.125, 1.5], [0.5, 0.25, 0.811279], [0.5, 0.295251, 0.731324], [0.5, 0.5, 0]),
  },
];
