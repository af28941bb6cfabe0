import { integerWeights } from "../sampling.ts";

/** A number is a quantity, and text is a label. */
export type Cell = string | number;

/** Rows of cells under named columns. */
export interface Dataset {
  readonly columns: readonly string[];
  readonly rows: readonly (readonly Cell[])[];
}

/** What the weights of one release sum to. */
export const WEIGHT_TOTAL = 2 ** 32;

/** What every mechanism starts with. */
export const MECHANISM_HEADER = { format: "lwpir-mechanism", version: 1 } as const;

interface Common extends Readonly<typeof MECHANISM_HEADER> {
  /** The columns that the mechanism hides. It may read them, but never writes them. */
  readonly hides: readonly string[];
}

/** A random choice among a table's outputs: `outputs[i]` has the chance `weights[i]` / 2³². */
export interface Release {
  readonly outputs: readonly number[];
  readonly weights: readonly number[];
}

/** A mechanism that looks each row up. */
export interface TableMechanism extends Common {
  readonly kind: "table";
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** The tuples that it knows, with one cell for each of `reads`. */
  readonly inputs: readonly (readonly Cell[])[];
  /** The tuples that it can release, with one cell for each of `writes`. */
  readonly outputs: readonly (readonly Cell[])[];
  /** One for each of `inputs`. */
  readonly releases: readonly Release[];
}

/** A column of labels. */
export interface LabelFeature {
  readonly name: string;
  readonly values: readonly string[];
}

/** A column of numbers. It reads any number, and releases only its `values`, which ascend. */
export interface NumberFeature {
  readonly name: string;
  readonly values: readonly number[];
  /** Mean and standard deviation of the training rows, in the column's unit. */
  readonly mean: number;
  readonly deviation: number;
  /** No value of the column stands out as common, so networks deal with a number's size alone. */
  readonly continuous: boolean;
}

/** A column as a network sees it. */
export type Feature = LabelFeature | NumberFeature;

/** A dense layer: `weights` has one row of `bias.length` numbers for each input. */
export interface Layer {
  readonly weights: readonly number[];
  readonly bias: readonly number[];
}

/** A mechanism whose network gives, for each row, the chance of releasing each value of each feature. */
export interface NetworkMechanism extends Common {
  readonly kind: "network";
  /** The columns that it reads and writes. */
  readonly features: readonly Feature[];
  /** The private column, if the network reads it. */
  readonly secret?: LabelFeature;
  /** How many random numbers the network reads with each row. They let it change several columns together. */
  readonly noise: number;
  readonly layers: readonly Layer[];
  /** The chance that a cell bypasses the network, which trims the distortion to its budget. */
  readonly bypass: number;
}

/** Plain data that maps a row to a randomly released row. `JSON.stringify` saves it. */
export type Mechanism = TableMechanism | NetworkMechanism;

/** Chances by output index: an array, a `Distribution`, or a `Map` of those that are not zero. */
export interface Chances {
  entries(): Iterable<readonly [output: number, chance: number]>;
}

/** The table mechanism that releases `outputs[j]` for `inputs[i]` with chance `channel[i][j]`, to within 2⁻³². */
export function tableMechanism({
  channel,
  ...table
}: Omit<TableMechanism, "format" | "version" | "kind" | "releases"> & { channel: readonly Chances[] }): TableMechanism {
  if (channel.length !== table.inputs.length) {
    throw new RangeError(`the channel has ${channel.length} rows but there are ${table.inputs.length} inputs`);
  }
  const releases = channel.map((row): Release => {
    const entries = [...row.entries()].filter(([, chance]) => chance !== 0);
    const weights = integerWeights(
      entries.map(([, chance]) => chance),
      WEIGHT_TOTAL,
    );
    return {
      outputs: entries.filter((_, i) => weights[i] > 0).map(([output]) => output),
      weights: weights.filter((weight) => weight > 0),
    };
  });
  return { ...MECHANISM_HEADER, kind: "table", ...table, releases };
}

/** Whether a feature holds numbers. */
export function isNumeric(feature: Feature): feature is NumberFeature {
  return "mean" in feature;
}

/** The features that a network reads: those that it writes, then its secret if it has one. */
export function featuresRead({ features, secret }: Pick<NetworkMechanism, "features" | "secret">): readonly Feature[] {
  return secret ? [...features, secret] : features;
}

/** The columns that a mechanism reads, and whether it wants each one's cells as numbers or as text. */
export function columnsRead(mechanism: Mechanism): { name: string; numeric: boolean }[] {
  return mechanism.kind === "table"
    ? mechanism.reads.map((name, i) => ({ name, numeric: typeof mechanism.inputs[0][i] === "number" }))
    : featuresRead(mechanism).map((feature) => ({ name: feature.name, numeric: isNumeric(feature) }));
}

/** Where each of `names` stands among `columns`. */
export function columnPositions(columns: readonly string[], names: readonly string[]): number[] {
  return names.map((name) => {
    const position = columns.indexOf(name);
    if (position < 0) throw new RangeError(`there is no column ${JSON.stringify(name)} among ${columns.join(", ")}`);
    return position;
  });
}
