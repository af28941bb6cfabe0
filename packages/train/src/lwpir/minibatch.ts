import { integerWeights, weightedSampler, type Distribution, type Random } from "@lwpir/infotheory";

/** Samples in a minibatch. */
const BATCH_SIZE = 2048;

/** Draws minibatches from a distribution, each as the share of its samples that have each value. */
export function minibatches(distribution: Distribution, random: Random): () => Float32Array {
  const draw = weightedSampler(integerWeights(distribution, 2 ** 32));
  return () => {
    const shares = new Float32Array(distribution.length);
    for (let i = 0; i < BATCH_SIZE; i++) shares[draw(random)] += 1 / BATCH_SIZE;
    return shares;
  };
}
