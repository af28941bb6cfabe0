import { checkEpsilon } from "../checks.ts";
import { domainSize } from "./domain.ts";
import { generalBlocks, hadamardError } from "./hadamard.ts";
import { krrRates } from "./krr.ts";
import { defaultWidth, sketchRates } from "./sketch.ts";
import { supportError } from "./support.ts";
import { optimisedRates, rapporRates } from "./unary.ts";

/** The mechanisms that meet plain ε-LDP, those with the shortest reports first. */
export const plainMechanisms = ["krr", "hadamard", "hadamard-high-privacy", "sketch", "oue", "rappor"] as const;

/** The name of a mechanism that meets plain ε-LDP. */
export type PlainMechanism = (typeof plainMechanisms)[number];

/** Whether a mechanism meets plain ε-LDP. */
export function isPlain(mechanism: string): mechanism is PlainMechanism {
  return plainMechanisms.includes(mechanism as PlainMechanism);
}

const ERRORS: Record<PlainMechanism, (k: number, epsilon: number) => number> = {
  krr: (k, epsilon) => supportError(krrRates(k, epsilon), k),
  hadamard: (k, epsilon) => hadamardError(k, epsilon, generalBlocks(k, epsilon)),
  "hadamard-high-privacy": (k, epsilon) => hadamardError(k, epsilon, 1),
  sketch: (k, epsilon) => supportError(sketchRates(epsilon, defaultWidth(k)), k),
  oue: (k, epsilon) => supportError(optimisedRates(epsilon), k),
  rappor: (k, epsilon) => supportError(rapporRates(epsilon), k),
};

/**
 * The expected squared error of the raw estimate from one report, summed over k items. Divide by the number of
 * reports. It is the same for all data, except with `hadamard`, for which this is the worst case.
 */
export function expectedError(mechanism: PlainMechanism, k: number, epsilon: number): number {
  checkEpsilon(epsilon);
  return ERRORS[mechanism](domainSize(k), epsilon);
}

/** A unary report has a bit for each item. Past this many, the sketch is about as accurate and far shorter. */
const LONGEST_DEFAULT_REPORT = 8192;

/** The plain ε-LDP mechanism with the least expected error on k items, among those whose reports fit in 1 KiB. */
export function bestMechanism(k: number, epsilon: number): PlainMechanism {
  return plainMechanisms
    .filter((name) => k <= LONGEST_DEFAULT_REPORT || (name !== "oue" && name !== "rappor"))
    .reduce((best, name) => (expectedError(name, k, epsilon) < expectedError(best, k, epsilon) ? name : best));
}
