import { sum } from "../arrays.ts";
import { parseStored } from "../stored/json.ts";
import {
  featuresRead,
  isNumeric,
  MECHANISM_HEADER,
  WEIGHT_TOTAL,
  type Cell,
  type Feature,
  type Layer,
  type Mechanism,
  type NetworkMechanism,
  type Release,
  type TableMechanism,
} from "./mechanism.ts";
import { tupleIndex } from "./tuples.ts";

function need(holds: boolean, what: string): void {
  if (!holds) throw new RangeError(`the mechanism is damaged: ${what}`);
}

/** Whether `value` is an array, not empty, whose items all pass `test`. */
function isList<T>(value: readonly T[] | undefined, test: (item: T, i: number) => boolean): boolean {
  return Array.isArray(value) && value.length > 0 && value.every((item, i) => item !== null && test(item, i));
}

const isText = (value: unknown): boolean => typeof value === "string";
const isCell = (value: Cell): boolean => isText(value) || Number.isFinite(value);
const areNames = (names: readonly string[]): boolean => isList(names, isText) && new Set(names).size === names.length;

function areTuples(tuples: readonly (readonly Cell[])[], length: number): boolean {
  return isList(tuples, (tuple) => isList(tuple, isCell) && tuple.length === length);
}

function checkTable({ hides, reads, writes, inputs, outputs, releases }: TableMechanism): void {
  need(areNames(reads) && areNames(writes), "reads and writes must each list distinct columns");
  need(!writes.some((name) => hides.includes(name)), "it writes a column that it hides");
  need(areTuples(inputs, reads.length), "each input must have one cell for each column that it reads");
  need(tupleIndex(inputs).tuples.length === inputs.length, "an input is listed twice");
  need(areTuples(outputs, writes.length), "each output must have one cell for each column that it writes");
  const isRelease = (release: Release): boolean =>
    isList(release.outputs, (output) => Number.isInteger(output) && output >= 0 && output < outputs.length) &&
    isList(release.weights, (weight) => Number.isInteger(weight) && weight > 0) &&
    release.weights.length === release.outputs.length &&
    sum(release.weights) === WEIGHT_TOTAL;
  need(
    isList(releases, isRelease) && releases.length === inputs.length,
    "each input must have a release, of known outputs with whole weights that sum to 2^32",
  );
}

function isFeature(feature: Feature): boolean {
  if (!isText(feature?.name)) return false;
  if (!isNumeric(feature)) return areNames(feature.values);
  const { values, mean, deviation, continuous } = feature;
  const ascend = isList(values, (value, i) => Number.isFinite(value) && (i === 0 || value > values[i - 1]));
  return (
    ascend && Number.isFinite(mean) && Number.isFinite(deviation) && deviation > 0 && typeof continuous === "boolean"
  );
}

function checkNetwork(mechanism: NetworkMechanism): void {
  const { hides, features, secret, noise, layers, bypass } = mechanism;
  need(isList(features, isFeature), "each feature must have a name and distinct values");
  need(secret === undefined || (isFeature(secret) && !isNumeric(secret)), "the secret must have a name and labels");
  need(areNames(featuresRead(mechanism).map(({ name }) => name)), "a column is listed twice");
  need(!features.some(({ name }) => hides.includes(name)), "it writes a column that it hides");
  const isLayer = ({ weights, bias }: Layer): boolean =>
    isList(weights, Number.isFinite) && isList(bias, Number.isFinite);
  need(isList(layers, isLayer), "each layer must have finite weights and biases");
  need(Number.isInteger(noise) && noise >= 0, "noise must be a whole number");
  need(Number.isFinite(bypass) && bypass >= 0 && bypass <= 1, "bypass must be from 0 to 1");
}

/** Opens a mechanism that `JSON.stringify` saved, or throws an error that says what is wrong with it. */
export function parseMechanism(text: string): Mechanism {
  const mechanism = parseStored<Mechanism>(MECHANISM_HEADER.format, text);
  need(areNames(mechanism.hides), "hides must list distinct columns");
  need(mechanism.kind === "table" || mechanism.kind === "network", "its kind must be table or network");
  if (mechanism.kind === "table") checkTable(mechanism);
  else checkNetwork(mechanism);
  return mechanism;
}
