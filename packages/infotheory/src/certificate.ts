/** An interval that is proven to hold an optimum, in that optimum's unit. */
export interface Certificate {
  readonly lower: number;
  readonly upper: number;
}
