import { distribution, dot, entropyTerm, outputDistribution, popcount, range, sum } from "@lwpir/infotheory";
import { huffmanLengths } from "../huffman.ts";
import { leakageOf, type Report } from "../report.ts";
import { queryChannel, type RateCode, type TableScheme } from "./scheme.ts";
import { bitSource, fileOf, type BitSource } from "./source.ts";

/** Mean bits that it takes to name one of some outcomes, given their probabilities. */
export function codeLength(probabilities: readonly number[], code: RateCode): number {
  const possible = probabilities.filter((p) => p > 0);
  if (possible.length === 1) return 0;
  return code === "entropy" ? sum(possible.map(entropyTerm)) : dot(possible, huffmanLengths(possible));
}

/** Mean bits in the answer of a table, which gives the reconstruction of each input. */
export function answerBits(inputs: ArrayLike<number>, table: ArrayLike<number>, code: RateCode): number {
  const cells = new Map<number, number>();
  for (let w = 0; w < table.length; w++) cells.set(table[w], (cells.get(table[w]) ?? 0) + inputs[w]);
  return codeLength([...cells.values()], code);
}

/** For each file, the share of its bits that a table gets wrong. */
export function fileDistortions(source: BitSource, table: readonly number[]): number[] {
  const wrongBits = (m: number): number[] => table.map((estimate, w) => popcount(fileOf(source, estimate ^ w, m)));
  return range(source.files).map((m) => dot(source.databases, wrongBits(m)) / source.length);
}

/** The source that a scheme was made for. */
export function sourceOf({ files, length, databases }: TableScheme): BitSource {
  return bitSource(files, length, databases);
}

/** A scheme's exact rate, distortion and leakage: on its own source and prior, unless others are given. */
export function evaluate(
  scheme: TableScheme,
  { source = sourceOf(scheme), prior = distribution(scheme.prior) } = {},
): Report {
  if (source.files !== scheme.files || source.length !== scheme.length) {
    throw new RangeError(
      `the scheme is for ${scheme.files} files of ${scheme.length} bits, but the source has ${source.files} of ${source.length}`,
    );
  }
  const channel = queryChannel(scheme);
  const bits = scheme.reconstruction.map((table) => answerBits(source.databases, table, scheme.code));
  const distortions = scheme.reconstruction.map((table, q) => {
    const joint = prior.map((p, m) => p * channel.rows[m][q]);
    return dot(joint, fileDistortions(source, table));
  });
  return {
    rate: dot(outputDistribution(prior, channel), bits) / scheme.length,
    distortion: sum(distortions),
    leakage: leakageOf(prior, channel),
  };
}
