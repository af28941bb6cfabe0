import type { Distribution, Random } from "@lwpir/infotheory";
import { answerLosses, answerNetwork, hammingCosts, tf } from "@lwpir/models";
import { playGame, type ProgressListener } from "../game/game.ts";
import { minibatches } from "./minibatch.ts";
import { coverUnseen, likeliestTables } from "./rounding.ts";

const STEPS = 150;
/** The share of the steps over which the temperature falls to 0. */
const COOLING = 0.9;

/**
 * Trains answers for several distributions of blocks of one size, as one tensor, and returns each one's tables.
 * `slopes[b][r]` is what a wrong bit costs replica r of distribution b, in bits.
 *
 * The rate H(Ŵ) is concave in the table, so plain descent sticks in the nearest deterministic one. Each replica starts
 * on H(Ŵ) − t·H(Ŵ|W) instead, which at t = 1 is the convex I(W;Ŵ), and cools to t = 0.
 */
export async function annealAnswers(
  blocks: readonly Distribution[],
  slopes: readonly (readonly number[])[],
  random: Random,
  onProgress?: ProgressListener,
): Promise<number[][][]> {
  const bits = Math.log2(blocks[0].length);
  const shape = { replicas: blocks.length, queries: slopes[0].length, files: 1, length: bits };
  const network = answerNetwork(shape, random);
  const samplers = blocks.map((block) => minibatches(block, random));
  const constants = {
    costs: hammingCosts(shape),
    weights: tf.tensor2d(slopes.map((row) => row.map((slope) => slope * bits))),
    temperatures: tf.tensor2d(slopes.map((row) => row.map(() => 0.2 + 0.8 * random.uniform()))),
  };
  try {
    await playGame(
      {
        sample: () => tf.stack(samplers.map((sample) => tf.tensor(sample()))),
        privatizer: {
          variables: [network.logits],
          learningRate: 1,
          memory: 0.9,
          momentum: 0.5,
          objective(databases, progress) {
            const losses = answerLosses(network.forward(), databases, constants.costs);
            const loss = tf.add(losses.bits, tf.mul(constants.weights, tf.squeeze(losses.distortions, [2])));
            const heat = 1 - progress / COOLING;
            return {
              loss: heat > 0 ? tf.sub(loss, tf.mul(tf.mul(constants.temperatures, heat), losses.noise())) : loss,
            };
          },
        },
      },
      STEPS,
      onProgress,
    );
    return likeliestTables(network).map((tables, b) => tables.map((table) => coverUnseen(table, blocks[b])));
  } finally {
    tf.dispose([network.logits, constants]);
  }
}
