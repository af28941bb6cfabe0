import { argmax, range, sum } from "@lwpir/infotheory";
import type { GapProblem, Instance } from "./problem.ts";

/**
 * A solution of the dual program: an adversary, and a price for distortion. No privatizer within a budget D holds
 * this adversary below Σ_source min_x̂ (its gain from the source when x̂ is released + price · distortion) − price · D.
 */
export interface Witness {
  /** `guesses[x̂][y]`: the chance that the adversary guesses y on seeing x̂. A row sums to at most 1. */
  readonly guesses: readonly ArrayLike<number>[];
  /** Accuracy per unit of distortion. */
  readonly price: number;
}

/** Rows that a privatizer cannot tell apart: a pair (x, y), or in the independent form an x. */
export interface Source {
  readonly x: number;
  readonly mass: number;
  /** The private values among these rows, each with its chance times its gain. */
  readonly secrets: readonly (readonly [y: number, worth: number])[];
}

/** The sources that have any mass. */
export function sourcesOf({ joint, gains }: Instance, independent: boolean | undefined): Source[] {
  return joint.flatMap((row, x) => {
    const present = range(row.length).filter((y) => row[y] > 0);
    if (!independent) return present.map((y): Source => ({ x, mass: row[y], secrets: [[y, gains[y]]] }));
    const mass = sum(row);
    return mass > 0 ? [{ x, mass, secrets: present.map((y) => [y, (gains[y] * row[y]) / mass] as const) }] : [];
  });
}

/** The adversary's gain plus the priced distortion, for each unit of a source that is released as `output`. */
export function releaseCost({ cost }: Instance, { guesses, price }: Witness, source: Source, output: number): number {
  const distortion = cost(source.x, output);
  if (distortion === Infinity) return Infinity;
  let total = price * distortion;
  for (const secret of source.secrets) total += secret[1] * guesses[output][secret[0]];
  return total;
}

/** The adversary who ignores the release. */
export function blindWitness({ prior, gains, outputs }: Instance): Witness {
  const best = argmax(prior.map((p, y) => p * gains[y]));
  const guess = prior.map((_, y) => (y === best ? 1 : 0));
  return { guesses: range(outputs).map(() => guess), price: 0 };
}

/** The accuracy that a witness proves no privatizer within `budget` goes below. It trusts no solver. */
export function provenAccuracy(problem: GapProblem, instance: Instance, witness: Witness, budget: number): number {
  const everywhere = range(instance.outputs);
  // Where all changes cost the same, a pair (x, y) stays or goes where y is guessed least: no need to try the rest.
  const refuges =
    problem.distortion || problem.independent
      ? undefined
      : instance.prior.map((_, y) => argmax(witness.guesses.map((guess) => -guess[y])));
  const terms = sourcesOf(instance, problem.independent).map((source) => {
    let least = Infinity;
    for (const output of refuges ? [source.x, refuges[source.secrets[0][0]]] : everywhere) {
      least = Math.min(least, releaseCost(instance, witness, source, output));
    }
    return source.mass * least;
  });
  return sum(terms) - witness.price * budget;
}
