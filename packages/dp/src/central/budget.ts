import { max, sum } from "@lwpir/infotheory";
import { parseStored, stringifyStored } from "@lwpir/infotheory/stored";
import { checkChance, checkEpsilon, show } from "../checks.ts";

/** An (ε, δ) guarantee of differential privacy. ε is in nats. */
export interface Privacy {
  readonly epsilon: number;
  readonly delta: number;
}

/** A running account of the ε-private releases made from one database. */
export interface Budget {
  /** What all the releases together must meet. */
  readonly limit: Privacy;
  /** The ε of each release so far. */
  charges(): number[];
  /** What the releases so far cost together, by sequential or advanced composition, whichever gives the smaller ε. */
  spent(): Privacy;
  /** The largest ε that one more release may have. */
  remaining(): number;
  /** Charges one release, or throws and charges nothing if the budget cannot bear it. */
  spend(epsilon: number): void;
  /** Charges releases of which each reads its own people, chosen by a rule fixed beforehand: only the largest counts. */
  spendInParallel(epsilons: readonly number[]): void;
  /** The account as text, for `restoreBudget`. */
  serialize(): string;
}

// Lets three releases of 0.1 fit a limit of 0.3, which in doubles they exceed.
const ROUNDING = 1 + 1e-12;

/**
 * The ε of several pure releases together, except with probability `delta`: √(2 ln(1/δ) Σε²) + Σε²/2.
 * The privacy loss is a martingale, so this holds even if each ε is chosen after seeing the earlier releases.
 */
export function advancedComposition(epsilons: readonly number[], delta: number): number {
  epsilons.forEach(checkEpsilon);
  checkChance("delta", delta);
  return advancedEpsilon(sum(epsilons.map((epsilon) => epsilon ** 2)), delta);
}

function advancedEpsilon(squares: number, delta: number): number {
  return delta > 0 ? Math.sqrt(-2 * Math.log(delta) * squares) + squares / 2 : Infinity;
}

/** An empty account. A `delta` above 0 allows advanced composition, which fits in more releases if they are small. */
export function createBudget({ epsilon: total, delta = 0 }: { epsilon: number; delta?: number }): Budget {
  checkEpsilon(total);
  if (delta !== 0) checkChance("delta", delta);
  const charges: number[] = [];
  let sequential = 0;
  let squares = 0;

  function remaining(): number {
    const tail = -Math.log(delta);
    const allowedSquares = delta > 0 ? 2 * (Math.sqrt(tail + total) - Math.sqrt(tail)) ** 2 : 0;
    return Math.max(total - sequential, Math.sqrt(Math.max(0, allowedSquares - squares)));
  }

  function spend(epsilon: number): void {
    checkEpsilon(epsilon);
    if (Math.min(sequential + epsilon, advancedEpsilon(squares + epsilon ** 2, delta)) > total * ROUNDING) {
      const left = Number(remaining().toFixed(9));
      throw new RangeError(`epsilon ${epsilon} would overspend the budget of ${total}, which has ${left} left`);
    }
    charges.push(epsilon);
    sequential += epsilon;
    squares += epsilon ** 2;
  }

  return {
    limit: { epsilon: total, delta },
    charges: () => [...charges],
    spent() {
      const advanced = advancedEpsilon(squares, delta);
      return advanced < sequential ? { epsilon: advanced, delta } : { epsilon: sequential, delta: 0 };
    },
    remaining,
    spend,
    spendInParallel(epsilons) {
      epsilons.forEach(checkEpsilon);
      if (epsilons.length > 0) spend(max(epsilons));
    },
    serialize: () => stringifyStored("lwpir-dp-budget", { epsilon: total, delta, charges }),
  };
}

/** Opens an account that `serialize` saved. */
export function restoreBudget(text: string): Budget {
  const { epsilon, delta, charges } = parseStored<Privacy & { charges: number[] }>("lwpir-dp-budget", text);
  if (!Array.isArray(charges)) throw new RangeError(`the charges are ${show(charges)}, but must be a list`);
  const budget = createBudget({ epsilon, delta });
  charges.forEach(budget.spend);
  return budget;
}
