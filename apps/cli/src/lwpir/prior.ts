import { distribution, range, type Distribution } from "@lwpir/infotheory";
import { readPopularity } from "../files.ts";
import type { DataOptions } from "./samples.ts";

/** The place of each name among the data's columns. */
async function columnPlaces({ data = "", columns }: DataOptions, names: readonly string[]): Promise<number[]> {
  const { columnIndex, streamTable } = await import("@lwpir/io/table");
  if (columns) return names.map((name) => columnIndex({ source: "--columns", columns }, name));
  for await (const table of streamTable(data, names, { others: true }))
    return names.map((name) => columnIndex(table, name));
  return [];
}

/**
 * The prior that --prior names, if any, in the files' order. `naming` says what its names can mean: the `columns` of
 * the data; `nothing`, where files are alike and its order numbers them; or something `unknown`.
 */
export async function readFilePrior(
  options: DataOptions,
  naming: "columns" | "nothing" | "unknown",
): Promise<Distribution | undefined> {
  const popularity = await readPopularity(options.prior);
  if (!popularity?.names) return popularity && distribution(popularity.weights);
  const { weights, names } = popularity;
  const areIndices = names.every((name) => /^\d+$/.test(name) && Number(name) <= names.length);
  if (!areIndices && naming === "nothing") return distribution(weights);
  if (!areIndices && naming === "unknown") {
    throw new RangeError(
      `${options.prior} names its files, but here only columns of one bit have names: give the weights alone, in order`,
    );
  }
  const places = areIndices ? names.map(Number) : await columnPlaces(options, names);
  if (new Set(places).size < names.length) throw new RangeError(`${options.prior} names one file twice`);
  return distribution(
    range(names.length)
      .sort((a, b) => places[a] - places[b])
      .map((i) => weights[i]),
  );
}
