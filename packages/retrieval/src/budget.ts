import { max, uniform, type Distribution } from "@lwpir/infotheory";

/** What a scheme may spend, on average over its queries. */
export interface Budget {
  /** The server's chance of guessing the wanted file. */
  readonly leakage: number;
  /** Error per symbol of the wanted file. */
  readonly distortion: number;
}

/** `prior`, once it is known to have one entry a file; without one, the uniform prior. */
export function priorOver(files: number, prior: Distribution = uniform(files)): Distribution {
  if (prior.length !== files)
    throw new RangeError(`the prior has ${prior.length} entries, but there are ${files} files`);
  return prior;
}

/** Returns `leakage` if some scheme can keep to it: no query hides a file better than silence does. */
export function checkLeakage(leakage: number, prior: Distribution): number {
  const blindGuess = max(prior);
  if (!(leakage >= blindGuess * (1 - 1e-9) && leakage <= 1)) {
    const isUniform = blindGuess * prior.length < 1 + 1e-9;
    const least = isUniform ? `1/${prior.length}` : String(blindGuess);
    throw new RangeError(`leakage is ${leakage}, but must be from ${least}, the chance of a blind guess, to 1`);
  }
  return Math.max(leakage, blindGuess);
}

/** Returns the budget if some scheme for files of bits can meet it. */
export function checkBudget({ leakage, distortion }: Budget, prior: Distribution): Budget {
  if (!(distortion >= 0 && distortion <= 1)) {
    throw new RangeError(`distortion is ${distortion}, but must be from 0 to 1, as a share of wrong bits`);
  }
  return { leakage: checkLeakage(leakage, prior), distortion };
}
