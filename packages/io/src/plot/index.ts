/** A chart as plain data. */
export type Chart = object;
