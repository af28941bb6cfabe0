import { max } from "./arrays.ts";
import { channelFromRows, checkPrior, type Channel } from "./channel.ts";
import { normalize, normalizeInPlace, type Distribution } from "./distribution.ts";
import { checkSamples, encode, type Samples } from "./samples.ts";

/** A distribution over named axes. `p` is row-major: the last axis varies fastest. */
export interface Joint {
  readonly names: readonly string[];
  readonly shape: readonly number[];
  readonly p: Distribution;
}

/** One axis, or several that are taken together. */
export type Axes = string | readonly string[];

/** Numbers nested one level deep for each axis. */
export type NestedTable = ArrayLike<number> | readonly NestedTable[];

const MAX_CELLS = 2 ** 26;

const product = (sizes: readonly number[]): number => sizes.reduce((a, b) => a * b, 1);

/** The names in several groups of axes, in order. */
export function axisList(...groups: readonly Axes[]): string[] {
  return groups.flat();
}

/** Throws if a name occurs twice. */
export function checkDistinct(names: readonly string[]): void {
  const repeated = names.find((name, i) => names.indexOf(name) !== i);
  if (repeated !== undefined) throw new RangeError(`axis "${repeated}" is named twice`);
}

/** Where each of `axes` stands among `names`. */
export function axisPositions(names: readonly string[], axes: Axes): number[] {
  return axisList(axes).map((name) => {
    if (!names.includes(name)) throw new RangeError(`there is no axis "${name}"; the axes are ${names.join(", ")}`);
    return names.indexOf(name);
  });
}

/** The number of cells of a table with these axes. Throws unless such a table can be made. */
function cellCount(names: readonly string[], shape: readonly number[]): number {
  if (shape.length !== names.length) throw new RangeError(`${names.length} names were given for ${shape.length} axes`);
  if (!shape.every((size) => Number.isInteger(size) && size >= 1) || product(shape) > MAX_CELLS) {
    throw new RangeError(`the table is ${shape.join(" × ")}, but must have from 1 to ${MAX_CELLS} cells`);
  }
  return product(shape);
}

/** The joint distribution proportional to row-major weights: probabilities or counts. */
export function jointFromWeights(
  names: readonly string[],
  shape: readonly number[],
  weights: ArrayLike<number>,
): Joint {
  checkDistinct(names);
  if (weights.length !== cellCount(names, shape)) {
    throw new RangeError(`a table of ${shape.join(" × ")} needs ${product(shape)} weights, not ${weights.length}`);
  }
  return { names: [...names], shape: [...shape], p: normalize(weights) };
}

/** The joint distribution proportional to `table[x][y]…`, which holds probabilities or counts. */
export function jointFromTable(names: readonly string[], table: NestedTable): Joint {
  checkDistinct(names);
  const shape: number[] = [];
  for (let level: NestedTable | number = table; typeof level === "object"; level = level[0]) shape.push(level.length);
  const weights = new Float64Array(cellCount(names, shape));
  let filled = 0;
  (function copy(level: NestedTable, depth: number): void {
    if (level.length !== shape[depth]) {
      throw new RangeError(
        `axis "${names[depth]}" has ${shape[depth]} entries in one place and ${level.length} in another`,
      );
    }
    if (depth < shape.length - 1) return (level as NestedTable[]).forEach((inner) => copy(inner, depth + 1));
    weights.set(level as ArrayLike<number>, filled);
    filled += level.length;
  })(table, 0);
  return { names: [...names], shape, p: normalizeInPlace(weights) };
}

/** The joint distribution of a channel's input and output. */
export function jointFromChannel(names: readonly [string, string], prior: Distribution, channel: Channel): Joint {
  checkPrior(prior, channel);
  return jointFromTable(
    names,
    channel.rows.map((row, x) => row.map((p) => prior[x] * p)),
  );
}

/**
 * The empirical distribution of named columns, with an optional weight for each row. Small whole numbers from 0
 * are their own positions along an axis; any other labels are numbered in order of appearance.
 */
export function jointFromSamples(columns: Readonly<Record<string, Samples>>, weights?: ArrayLike<number>): Joint {
  const names = Object.keys(columns);
  const rows = checkSamples(Object.values(columns), weights);
  const coded = Object.values(columns).map((column) => encode(column).codes);
  const shape = coded.map((codes) => max(codes) + 1);
  const counts = new Float64Array(cellCount(names, shape));
  for (let row = 0; row < rows; row++) {
    let cell = 0;
    for (let axis = 0; axis < shape.length; axis++) cell = cell * shape[axis] + coded[axis][row];
    counts[cell] += weights ? weights[row] : 1;
  }
  return { names, shape, p: normalizeInPlace(counts) };
}

/** Adds each cell of `joint` to the cell of `into` that `strides` sends it to. */
function accumulate({ shape, p }: Joint, strides: readonly number[], into: Float64Array): void {
  const last = shape.length - 1;
  const [width, stride] = [shape[last], strides[last]];
  const index = shape.map(() => 0);
  for (let start = 0, target = 0; start < p.length; start += width) {
    if (stride === 0) {
      let total = 0;
      for (let i = 0; i < width; i++) total += p[start + i];
      into[target] += total;
    } else for (let i = 0; i < width; i++) into[target + i * stride] += p[start + i];
    for (let axis = last - 1; axis >= 0; axis--) {
      target += strides[axis];
      if (++index[axis] < shape[axis]) break;
      target -= strides[axis] * shape[axis];
      index[axis] = 0;
    }
  }
}

/** Row-major masses over `names`, and their shape. An axis that is named twice fills a diagonal. */
function arrange(joint: Joint, names: readonly string[]): { shape: number[]; masses: Float64Array } {
  const positions = axisPositions(joint.names, names);
  const shape = positions.map((axis) => joint.shape[axis]);
  const strides = joint.shape.map(() => 0);
  positions.forEach((axis, i) => (strides[axis] += product(shape.slice(i + 1))));
  const masses = new Float64Array(cellCount(names, shape));
  accumulate(joint, strides, masses);
  return { shape, masses };
}

/** The probabilities of the distinct axes `names`, in no stated order, which spares a copy when they are all. */
export function sumOut(joint: Joint, names: readonly string[]): Readonly<Float64Array> {
  const all = axisPositions(joint.names, names).length === joint.names.length;
  return all ? joint.p : arrange(joint, names).masses;
}

/** The distribution of the named axes, in the order given. */
export function marginal(joint: Joint, axes: Axes): Joint {
  const names = axisList(axes);
  checkDistinct(names);
  const { shape, masses } = arrange(joint, names);
  return { names, shape, p: normalizeInPlace(masses) };
}

/**
 * A joint distribution with one new axis for each group of old ones, whose values are numbered row-major. Groups may
 * overlap, and an empty group is a constant. Axes in no group are summed out.
 */
export function regroup(joint: Joint, groups: Readonly<Record<string, Axes>>): Joint {
  const sizeOf = (axes: Axes): number => product(axisPositions(joint.names, axes).map((axis) => joint.shape[axis]));
  const { masses } = arrange(joint, axisList(...Object.values(groups)));
  return { names: Object.keys(groups), shape: Object.values(groups).map(sizeOf), p: normalizeInPlace(masses) };
}

/**
 * Splits P(input, output) into P(input) and P(output | input). An input that never occurs gets the output's own
 * distribution as its row, which changes neither the channel's capacity, nor its maximal leakage, nor its ε.
 */
export function factorize(joint: Joint, input: Axes, output: Axes): { prior: Distribution; channel: Channel } {
  const pair = regroup(joint, { input, output });
  const width = pair.shape[1];
  const [prior, unconditional] = pair.names.map((name) => marginal(pair, name).p);
  const rows = Array.from(prior, (p, x) =>
    p > 0 ? normalize(pair.p.subarray(x * width, (x + 1) * width)) : unconditional,
  );
  return { prior, channel: channelFromRows(rows) };
}

/** Bayes's rule: the distribution of the output, and the channel from each output back to the input. */
export function reverse(prior: Distribution, channel: Channel): { prior: Distribution; channel: Channel } {
  return factorize(jointFromChannel(["x", "y"], prior, channel), "y", "x");
}
