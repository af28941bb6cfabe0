import { range, type Channel, type Random } from "@lwpir/infotheory";
import {
  adversaryNetwork,
  answerLosses,
  answerNetwork,
  hammingCosts,
  leakageLoss,
  privatizerNetwork,
  queryJoint,
  schemeLosses,
  tf,
  type AdversaryLoss,
  type Tf,
} from "@lwpir/models";
import type { Budget, TableQuery } from "@lwpir/retrieval";
import type { TableProblem } from "@lwpir/theory";
import { playGame, type ProgressListener } from "../game/game.ts";
import type { Enforcement } from "../game/multipliers.ts";
import type { Player } from "../game/optimizer.ts";
import { minibatches } from "./minibatch.ts";
import { coverUnseen, likeliestTables } from "./rounding.ts";

/** How a game is played. */
export interface Recipe {
  readonly steps: number;
  /** The optimiser of the privatizer and the answer network. */
  readonly user: Omit<Player, "variables">;
  /** The optimiser of the adversary. */
  readonly server: Omit<Player, "variables">;
  readonly distortion: Enforcement;
  readonly leakage: Enforcement;
}

/** One batch of games. */
export interface Contest {
  readonly recipe: Recipe;
  /** One budget for each replica. */
  readonly budgets: readonly Budget[];
  readonly queries: number;
  /** The table that each replica's queries start near. Without it, they start at random. */
  readonly start?: readonly (readonly (readonly number[])[])[];
  readonly loss: AdversaryLoss;
  readonly alpha?: number;
  /** A P(query | file) to keep, in place of a learned one. */
  readonly privatizer?: Channel;
}

/** The chance that the adversary's favourite file is the wanted one, per replica. */
function accuracy(joint: Tf.Tensor, belief: Tf.Tensor): Tf.Tensor {
  const files = belief.shape[2] as number;
  // The guess passes through plain numbers, because it has no gradient.
  const guesses = Int32Array.from(tf.argMax(belief, 2).dataSync());
  const chosen = new Float32Array(guesses.length * files);
  guesses.forEach((m, q) => (chosen[q * files + m] = 1));
  return tf.sum(tf.mul(joint, tf.tensor(chosen, belief.shape)), [1, 2]);
}

/**
 * Hærem's Algorithm 3, for every replica at once. The adversary learns to name the wanted file from the query. The
 * privatizer and the answer network learn to cut the rate, within the distortion budget, while raising the adversary's
 * loss enough to hold its accuracy to the leakage budget. Returns each replica's queries, with rounded answers.
 */
export async function playContest(
  { source, prior }: TableProblem,
  { recipe, budgets, queries, start, loss, alpha, privatizer: fixed }: Contest,
  random: Random,
  onProgress?: ProgressListener,
): Promise<TableQuery[][]> {
  const shape = { replicas: budgets.length, files: source.files, length: source.length, queries };
  const privatizer = privatizerNetwork(shape, random);
  const answers = answerNetwork(shape, random, start);
  const adversary = adversaryNetwork(shape);
  const constants = {
    costs: hammingCosts(source),
    distortion: tf.tensor(budgets.map((budget) => budget.distortion)),
    leakage: tf.tensor(budgets.map((budget) => budget.leakage)),
  };
  const kept = fixed && tf.tensor3d(budgets.map(() => fixed.rows.map((row) => [...row])));
  const jointOn = (wanted: Tf.Tensor): Tf.Tensor => queryJoint(kept ?? privatizer.forward(), wanted);
  const [drawWanted, drawDatabases] = [minibatches(prior, random), minibatches(source.databases, random)];

  try {
    await playGame(
      {
        sample: () => tf.tensor(drawWanted()),
        adversary: {
          ...recipe.server,
          variables: [adversary.logits],
          loss: (wanted) => leakageLoss(jointOn(wanted), adversary.forward(), loss, alpha),
        },
        privatizer: {
          ...recipe.user,
          variables: kept ? [answers.logits] : [privatizer.logits, answers.logits],
          enforcement: [recipe.distortion, recipe.leakage],
          objective(wanted) {
            const [joint, belief] = [jointOn(wanted), adversary.forward()];
            const losses = answerLosses(answers.forward(), tf.tensor(drawDatabases()), constants.costs);
            const { rate, distortion } = schemeLosses(joint, losses, source.length);
            const leakage = {
              excess: tf.sub(accuracy(joint, belief), constants.leakage),
              surrogate: tf.neg(leakageLoss(joint, belief, loss, alpha)),
            };
            return { loss: rate, constraints: [{ excess: tf.sub(distortion, constants.distortion) }, leakage] };
          },
        },
      },
      recipe.steps,
      onProgress,
    );
    const channels = tf.tidy(() => privatizer.forward().arraySync()) as number[][][];
    return likeliestTables(answers).map((tables, r) =>
      range(queries).map((q) => ({
        weights: (fixed?.rows ?? channels[r]).map((row) => row[q]),
        table: coverUnseen(tables[q], source.databases),
      })),
    );
  } finally {
    tf.dispose([privatizer.logits, answers.logits, adversary.logits, constants, kept]);
  }
}
