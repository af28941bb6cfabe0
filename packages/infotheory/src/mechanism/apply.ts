import { secureRandom, type Random } from "../random.ts";
import { weightedSampler } from "../sampling.ts";
import {
  columnPositions,
  columnsRead,
  featuresRead,
  isNumeric,
  type Cell,
  type Dataset,
  type Feature,
  type Mechanism,
  type NetworkMechanism,
  type TableMechanism,
} from "./mechanism.ts";
import { tupleIndex } from "./tuples.ts";

type Row = readonly Cell[];

/**
 * A network's forward pass. Each row of `codes` has one entry for each of `featuresRead`: a number, or a label's
 * index. The result holds, row by row and feature by feature, the chance of releasing each of the feature's values.
 * `random` supplies the network's noise.
 */
export type ForwardPass = (
  mechanism: NetworkMechanism,
  codes: readonly ArrayLike<number>[],
  random: Random,
) => Float32Array;

/** How a mechanism is applied. */
export interface ApplyOptions {
  /** Columns to copy as they are, after those that the mechanism writes. All others are left out. */
  readonly keep?: readonly string[];
  /** What becomes of a row with a value that training never saw (default "refuse", which throws). */
  readonly unseen?: "refuse" | "drop";
  /** Secure by default. A seeded source lets anyone who guesses the seed undo the noise. */
  readonly random?: Random;
  /** Needed by a network: `forwardPass` of `@lwpir/models/gap`. */
  readonly forward?: ForwardPass;
}

/** A row holds a value, or a combination of values, that the mechanism does not know. */
export class UnseenValueError extends RangeError {
  /** The row's index among those that were passed in. */
  readonly row: number;

  constructor(row: number, names: readonly string[], cells: Row) {
    const values = names.map((name, i) => `${name} = ${JSON.stringify(cells[i])}`).join(" with ");
    super(`${values} was not seen in training`);
    this.row = row;
  }
}

const pick = (row: Row, positions: readonly number[]): Row => positions.map((position) => row[position]);

/** Gives each row its released cells, or undefined if it holds something unseen. */
type Releaser = (rows: readonly Row[], positions: readonly number[]) => (Row | undefined)[];

function tableReleaser({ inputs, outputs, releases }: TableMechanism, random: Random): Releaser {
  const index = tupleIndex(inputs);
  // Released rows share these arrays, so nobody may change them. A writer can then format each of them once.
  const shared = outputs.map((output) => Object.freeze([...output]));
  // Most inputs have one release, which is then a single memory access away.
  const certain = releases.map((release) => (release.outputs.length === 1 ? shared[release.outputs[0]] : undefined));
  const samplers = releases.map(({ weights }) => weightedSampler(weights));
  return (rows, positions) =>
    rows.map((row) => {
      const input = index.find(row, positions);
      return input < 0 ? undefined : (certain[input] ?? shared[releases[input].outputs[samplers[input](random)]]);
    });
}

/** Turns a feature's cell into what a network reads: the number itself or the label's index, and NaN if unseen. */
export function cellEncoder(feature: Feature): (cell: Cell) => number {
  if (isNumeric(feature)) return (cell) => (Number.isFinite(cell) ? (cell as number) : NaN);
  const indices = new Map<Cell, number>(feature.values.map((value, i) => [value, i]));
  return (cell) => indices.get(cell) ?? NaN;
}

/** Draws an offset below `count`, by the chances that start at `chances[start]`. */
export function drawOffset(chances: Float32Array, start: number, count: number, random: Random): number {
  let total = 0;
  for (let i = 0; i < count; i++) total += chances[start + i];
  if (!(total > 0 && total < Infinity)) throw new RangeError(`the network's chances sum to ${total}, not to 1`);
  let rest = random.uniform() * total;
  let offset = 0;
  while (offset < count - 1 && (rest -= chances[start + offset]) >= 0) offset++;
  return offset;
}

/** Bounds the memory of one forward pass. */
const NETWORK_BATCH = 1024;

function networkReleaser(mechanism: NetworkMechanism, random: Random, forward?: ForwardPass): Releaser {
  if (!forward) throw new RangeError("a network mechanism needs `forward`: pass forwardPass of @lwpir/models/gap");
  const encoders = featuresRead(mechanism).map(cellEncoder);
  const isKnown = (code: number[]): boolean => !code.some(Number.isNaN);
  return (rows, positions) => {
    const released: (Row | undefined)[] = [];
    for (let first = 0; first < rows.length; first += NETWORK_BATCH) {
      const batch = rows.slice(first, first + NETWORK_BATCH);
      const codes = batch.map((row) => encoders.map((encode, i) => encode(row[positions[i]])));
      const known = codes.filter(isKnown);
      const chances = known.length > 0 ? forward(mechanism, known, random) : new Float32Array();
      let end = 0;
      const draw = ({ values }: Feature): Cell =>
        values[drawOffset(chances, (end += values.length) - values.length, values.length, random)];
      for (const code of codes) released.push(isKnown(code) ? mechanism.features.map(draw) : undefined);
    }
    return released;
  };
}

/** Blames one column where its value alone is new, and otherwise the combination. */
function unseenError(mechanism: Mechanism, row: number, cells: Row): UnseenValueError {
  const names = columnsRead(mechanism).map(({ name }) => name);
  const culprit = cells.findIndex((cell, i) =>
    mechanism.kind === "table"
      ? mechanism.inputs.every((input) => input[i] !== cell)
      : Number.isNaN(cellEncoder(featuresRead(mechanism)[i])(cell)),
  );
  return culprit < 0
    ? new UnseenValueError(row, names, cells)
    : new UnseenValueError(row, [names[culprit]], [cells[culprit]]);
}

/**
 * Prepares a mechanism, and returns the function that sanitises a table or each batch of a stream. Every released
 * cell comes from the mechanism's own values: only the columns in `keep` are copied from the data.
 */
export function sanitizer(
  mechanism: Mechanism,
  { keep = [], unseen = "refuse", random = secureRandom(), forward }: ApplyOptions = {},
): (data: Dataset) => Dataset {
  const isTable = mechanism.kind === "table";
  const writes = isTable ? mechanism.writes : mechanism.features.map(({ name }) => name);
  const columns = [...writes, ...keep];
  const repeated = columns.find((name, i) => columns.indexOf(name) < i);
  if (repeated !== undefined) throw new RangeError(`"${repeated}" cannot be kept: the output already has that column`);
  const reads = columnsRead(mechanism).map(({ name }) => name);
  const release = isTable ? tableReleaser(mechanism, random) : networkReleaser(mechanism, random, forward);

  return (data) => {
    const positions = columnPositions(data.columns, reads);
    const kept = columnPositions(data.columns, keep);
    const rows: Row[] = [];
    release(data.rows, positions).forEach((cells, i) => {
      if (cells) rows.push(kept.length === 0 ? cells : cells.concat(pick(data.rows[i], kept)));
      else if (unseen !== "drop") throw unseenError(mechanism, i, pick(data.rows[i], positions));
    });
    return { columns, rows };
  };
}
