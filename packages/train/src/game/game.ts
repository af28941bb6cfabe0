import { setImmediate } from "node:timers/promises";
import { tf, type Tf } from "@lwpir/models";
import { multipliers, type Enforcement } from "./multipliers.ts";
import { PlayerOptimizer, type Player } from "./optimizer.ts";

/** A budget, as one minibatch measures it. Each tensor holds one number per replica. */
export interface Constraint {
  /** The measured value less the budget. */
  readonly excess: Tf.Tensor;
  /** What to descend in place of `excess`, where that has no useful gradient. */
  readonly surrogate?: Tf.Tensor;
}

/** What the privatizer minimises, per replica, and the budgets that it must keep, in the order of `enforcement`. */
export interface Objective {
  readonly loss: Tf.Tensor;
  readonly constraints?: readonly Constraint[];
}

/** A privatizer under budgets against an adversary. `progress` runs from 0 to 1. The caller owns the variables. */
export interface Game<Batch> {
  /** Draws a minibatch. Its tensors are disposed after the move. */
  sample(): Batch;
  readonly privatizer: Player & {
    objective(batch: Batch, progress: number): Objective;
    readonly enforcement?: readonly Enforcement[];
  };
  /** Without one, the privatizer simply descends. */
  readonly adversary?: Player & {
    loss(batch: Batch, progress: number): Tf.Tensor;
    /** Its moves for each of the privatizer's (default 1). */
    readonly moves?: number;
  };
}

/** Told after every step what fraction of the work is done. */
export type ProgressListener = (fraction: number) => void;

/**
 * Plays the alternating game of Hærem's Algorithms 2 and 3: the adversary trains against a fixed privatizer, then the
 * privatizer trains against the fixed adversary, each move on a fresh minibatch.
 */
export async function playGame<Batch>(game: Game<Batch>, steps: number, onProgress?: ProgressListener): Promise<void> {
  const { privatizer, adversary } = game;
  const privatizerOptimizer = new PlayerOptimizer(privatizer);
  const adversaryOptimizer = adversary && new PlayerOptimizer(adversary);
  const weighers = (privatizer.enforcement ?? []).map(multipliers);

  function lagrangian(progress: number): Tf.Tensor {
    const { loss, constraints = [] } = privatizer.objective(game.sample(), progress);
    return constraints.reduce((total, { excess, surrogate = excess }, i) => {
      const weights = tf.tensor(weighers[i](excess.dataSync()), excess.shape);
      return tf.add(total, tf.mul(weights, surrogate));
    }, loss);
  }

  try {
    for (let step = 0; step < steps; step++) {
      const progress = step / steps;
      for (let move = 0; adversary && move < (adversary.moves ?? 1); move++) {
        adversaryOptimizer?.step(progress, () => adversary.loss(game.sample(), progress));
      }
      privatizerOptimizer.step(progress, () => lagrangian(progress));
      onProgress?.((step + 1) / steps);
      if (step % 16 === 0) await setImmediate(); // The rest of the program gets its turn.
    }
  } finally {
    privatizerOptimizer.dispose();
    adversaryOptimizer?.dispose();
  }
}
