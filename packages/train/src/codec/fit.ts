import { shuffle, sum, type Random } from "@lwpir/infotheory";
import { tf } from "@lwpir/models";
import type { Symbols } from "@lwpir/retrieval/codec";
import { playGame, type ProgressListener } from "../game/game.ts";
import type { DeepCodec } from "./deep.ts";
import type { FileBudget } from "./spectrum.ts";

const LEARNING_RATE = 3e-3;
const MAX_BATCH = 256;

/** From this point of the training on, the synthesis gets rounded latents, as it will in use, in place of noisy ones. */
const ROUND_FROM = 0.5;

/** Weight decay forgets in about this many passes over the files, so that a small set is regularised harder. */
const MEMORY_EPOCHS = 12;

/** The price of error is checked against the budget this many times, and stays within this factor of where it began. */
const PRICE = { checks: 300, range: 6 };

/** Default steps: this many passes over the files, but no more than this many updates of single weights. */
const EFFORT = { epochs: 100, fewestSteps: 1200, updates: { tensorflow: 1.7e10, wasm: 5e9 } };

/** What a codec is trained on, and towards. */
export interface Training {
  readonly train: readonly Symbols[];
  readonly validation: readonly Symbols[];
  readonly budget: FileBudget;
  /** A first guess at the bits that one unit of error is worth. */
  readonly price: number;
  readonly random: Random;
  readonly steps?: number;
  readonly onProgress?: ProgressListener;
}

/** Gives the next `size` files each time, in a new order on each pass. */
function minibatches(files: readonly Symbols[], size: number, random: Random): () => Symbols[] {
  const order = [...files];
  let next = order.length;
  return () => {
    if (next + size > order.length) {
      shuffle(order, random);
      next = 0;
    }
    return order.slice(next, (next += size));
  };
}

/**
 * Descends bits + price · error. The price follows the budget on validation files, not on the training files, whose
 * error a network partly memorises.
 */
export async function fit(codec: DeepCodec, training: Training): Promise<void> {
  const { train, validation, budget, random, onProgress } = training;
  const batch = Math.min(MAX_BATCH, Math.ceil(train.length / 16));
  const epoch = train.length / batch;
  const affordable =
    EFFORT.updates[tf.getBackend() === "wasm" ? "wasm" : "tensorflow"] / sum(codec.variables.map(({ size }) => size));
  const steps = training.steps ?? Math.round(Math.min(affordable, Math.max(EFFORT.fewestSteps, EFFORT.epochs * epoch)));
  const pace = (progress: number): number => Math.min(1, (progress * steps + 1) / 100, (1.003 - progress) / 0.7);

  const check = minibatches(validation, Math.min(validation.length, 2 * MAX_BATCH), random);
  const period = Math.max(4, Math.round(steps / PRICE.checks));
  let logPrice = 0;
  function adjustPrice(progress: number): void {
    const costs = codec.costs(check(), progress > ROUND_FROM);
    // Both costs fall by the end, as the steps shrink, so the budget starts looser.
    const slack = 1 + 0.15 * (1 - progress);
    const shortfall =
      "error" in budget
        ? Math.log(costs.error.dataSync()[0] / (slack * budget.error))
        : Math.log((slack * budget.bits) / costs.bits.dataSync()[0]);
    logPrice += ((40 * period) / steps) * Math.max(-0.1, Math.min(0.1, shortfall));
    logPrice = Math.max(-Math.log(PRICE.range), Math.min(Math.log(PRICE.range), logPrice));
  }

  await playGame(
    {
      sample: minibatches(train, batch, random),
      privatizer: {
        variables: codec.variables,
        learningRate: (progress) => LEARNING_RATE * pace(progress),
        memory: 0.99,
        objective(files, progress) {
          const { bits, error } = codec.costs(files, progress > ROUND_FROM);
          return { loss: tf.add(bits, tf.mul(error, training.price * Math.exp(logPrice))) };
        },
      },
    },
    steps,
    (progress) => {
      onProgress?.(progress);
      if (Math.round(progress * steps) % period !== 0) return;
      tf.tidy(() => {
        const kept = Math.exp((-period * pace(progress)) / (MEMORY_EPOCHS * epoch));
        for (const weights of codec.decaying) weights.assign(tf.mul(weights, kept));
        if (progress > 0.15) adjustPrice(progress);
      });
    },
  );
}
