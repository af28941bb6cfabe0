import { binaryEntropy, range } from "@lwpir/infotheory";
import type { Demand } from "./popularity.ts";
import type { Crowd, SizeProgram } from "./sizes.ts";

/** Queries that are uniform on a subset of the files, and leak `leak(size)` each. `around` is a size that just fits. */
function subsetProgram(
  files: number,
  demands: readonly Demand[],
  leakage: { leak(size: number): number; bound: number; scale: number; around: number },
): SizeProgram {
  const { leak, bound, scale, around } = leakage;
  const crowd = (size: number): Crowd => ({
    size,
    entries: [leak(size), ...demands.map((demand) => Math.min(1, demand.files / size))],
  });
  const crowds = (sizes: readonly number[]): Crowd[] =>
    [...new Set(sizes.map((size) => Math.max(1, Math.min(size, files))))].sort((a, b) => a - b).map(crowd);
  const powers = range(Math.ceil(Math.log2(files))).map((i) => 2 ** i);
  return {
    rows: [
      { relation: "<=", bound, scale },
      ...demands.map(({ mass }) => ({ relation: ">=", bound: mass, scale: mass }) as const),
    ],
    start: crowds([Math.floor(around), Math.ceil(around)]),
    anchors: crowds([...range(17), ...powers, ...demands.map((demand) => demand.files), files]),
    between: crowd,
  };
}

/** Every scheme under a limit on the chance of a right guess: uniform subsets lose nothing there. */
export function guessProgram(files: number, demands: readonly Demand[], leakage: number): SizeProgram {
  return subsetProgram(files, demands, {
    leak: (size) => 1 / size,
    bound: leakage,
    scale: leakage,
    around: 1 / leakage,
  });
}

/** The query for every file, which leaks nothing under any measure. */
export function everythingProgram(files: number): SizeProgram {
  const crowds = [{ size: files, entries: [] }];
  return { rows: [], start: crowds, anchors: crowds };
}

/** Uniform subsets under a limit on mutual information, for a prior of `entropy` bits. */
export function informationProgram(
  files: number,
  demands: readonly Demand[],
  entropy: number,
  leakage: number,
): SizeProgram {
  const leak = (size: number): number => entropy - Math.log2(size);
  const program = subsetProgram(files, demands, { leak, bound: leakage, scale: 1, around: 2 ** (entropy - leakage) });
  // No uniform subset hides an uneven prior completely. Asking for every file, whichever is wanted, does.
  const everything = { size: files, entries: [0, ...demands.map(({ mass }) => mass)] };
  return { ...program, start: [...program.start, everything] };
}

/**
 * Queries that usually hold the wanted file but sometimes miss it, at a distortion of `blind`. Under mutual information
 * the doubt that this leaves about all the other files is often worth more than a larger subset.
 */
export function missingCrowds(files: number, demands: readonly Demand[], entropy: number, blind: number): Crowd[] {
  const sizes = new Set(range(Math.ceil(Math.log(files) / Math.log(1.2))).map((i) => Math.round(1.2 ** i)));
  const chances = range(36).map((i) => 1 / (1 + 2 ** ((i - 8) / 3)));
  return [...sizes].flatMap((size) =>
    chances
      .filter((chance) => chance < 1 - size / files)
      .map((chance) => {
        const uncertainty = binaryEntropy(chance) + (1 - chance) * Math.log2(size) + chance * Math.log2(files - size);
        const covered = (top: number): number =>
          (1 - chance) * Math.min(1, top / size) + (chance * Math.max(0, top - size)) / (files - size);
        const entries = [entropy - uncertainty, ...demands.map((demand) => covered(demand.files))];
        return { size, entries, miss: { chance, distortion: blind } };
      }),
  );
}

/**
 * A relaxation of every scheme under a limit on mutual information, for files coded at the Shannon limit. A file of
 * posterior 1/κ costs what it would in a crowd of κ, for any real κ, and adds log₂ κ to the server's uncertainty.
 * The mean of κ is at most the number of files.
 */
export function posteriorProgram(files: number, entropy: number, leakage: number): SizeProgram {
  // The logarithm lies under its tangents at 1, RATIO, RATIO², …, so the crowds are the points where those cross.
  const [RATIO, REACH] = [1.01, 1e6];
  const stretch = (RATIO * Math.log(RATIO)) / (RATIO - 1);
  const crowd = (size: number, uncertainty: number): Crowd => ({ size, entries: [entropy - uncertainty, size] });
  const crossings = range(Math.ceil(Math.log(files * REACH) / Math.log(RATIO)) + 1).map((i) =>
    crowd(RATIO ** i * stretch, (i * Math.log(RATIO) + stretch - 1) * Math.LOG2E),
  );
  const anchors = [crowd(1, 0), ...crossings];
  const fitting = Math.max(
    1,
    anchors.findIndex(({ entries }) => entries[0] <= leakage),
  );
  return {
    rows: [
      // Crowds past the last one can add no more uncertainty than this.
      { relation: "<=", bound: leakage + Math.LOG2E / REACH, scale: 1 },
      { relation: "<=", bound: files, scale: files },
    ],
    start: anchors.slice(fitting - 1, fitting + 1),
    anchors,
  };
}
