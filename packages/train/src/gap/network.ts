import { seededRandom, type Random } from "@lwpir/infotheory";
import {
  columnPositions,
  drawOffset,
  isNumeric,
  MECHANISM_HEADER,
  type Dataset,
  type Feature,
  type NetworkMechanism,
} from "@lwpir/infotheory/mechanism";
import { loadBackend, log2, tf, type Tf } from "@lwpir/models";
import {
  classifier,
  denseNetwork,
  offsets,
  oneHot,
  privatizerWidths,
  releaseChances,
  saveDense,
  slotCount,
  slotEmphasis,
  type Codes,
  type ReleaseChances,
} from "@lwpir/models/gap";
import { checkDistortion, checkRoles, columnWeights, type Metric, type Roles } from "@lwpir/theory/gap";
import { playGame, type Objective } from "../game/game.ts";
import { cosineDecay } from "../game/optimizer.ts";
import { encodeRows, fitFeature, labelFeature, minibatches } from "./features.ts";
import { bypassFor, type GapTraining } from "./options.ts";

/** How a deep privatizer is trained. */
export interface NetworkTraining extends GapTraining {
  /** How many values a column of numbers is released as (default: 96 shared among such columns, but 32 at least). */
  readonly levels?: number;
}

const HIDDEN = [64, 64];
const MEASURED_ROWS = 1024;
/** What a bit of entropy in the released labels is worth at the start, in bits of the adversary's loss. */
const ENTROPY_REWARD = 0.01;
const MAX_SLOTS = 4096;

/** What a squared offset of 1 costs at each slot. */
function slotCosts(features: readonly Feature[], metric: Metric): number[] {
  if (metric !== "cells" && metric !== "squared") {
    throw new RangeError(`metric is ${metric}, but for a network must be cells or squared`);
  }
  const deviations = features.map((feature) => (isNumeric(feature) ? feature.deviation : undefined));
  const weights = columnWeights(metric, deviations);
  return features.flatMap(({ values }, f) => values.map(() => weights[f] * (deviations[f] ?? 1) ** 2));
}

/** One-hot rows drawn by their chances, with the gradient of those chances (the straight-through estimator). */
function drawRelease(features: readonly Feature[], chances: Tf.Tensor, random: Random): Tf.Tensor {
  const given = chances.dataSync<"float32">();
  const difference = given.map((chance) => -chance);
  for (let start = 0; start < given.length;) {
    for (const { values } of features) {
      difference[start + drawOffset(given, start, values.length, random)] += 1;
      start += values.length;
    }
  }
  return tf.add(chances, tf.tensor(difference, chances.shape));
}

/** The mean over all rows of a figure that `measure` averages over a batch. */
function meanOver(codes: Codes, measure: (batch: Codes) => Tf.Tensor): number {
  let total = 0;
  for (let first = 0; first < codes.length; first += MEASURED_ROWS) {
    const batch = codes.slice(first, first + MEASURED_ROWS);
    total += batch.length * tf.tidy(() => measure(batch).dataSync()[0]);
  }
  return total / codes.length;
}

/** The columns as the networks will see them. Fewer columns of numbers can each have more values. */
function fitFeatures(data: Dataset, roles: Roles, levels?: number): Feature[] {
  if (levels !== undefined && !(Number.isInteger(levels) && levels >= 2)) {
    throw new RangeError(`levels is ${levels}, but must be a whole number from 2`);
  }
  const numeric = columnPositions(data.columns, roles.public).filter((i) => typeof data.rows[0][i] === "number").length;
  const features = roles.public.map((name) => fitFeature(data, name, levels ?? Math.max(32, Math.floor(96 / numeric))));
  const slots = slotCount(features);
  if (slots > MAX_SLOTS)
    throw new RangeError(`the public columns have ${slots} values in all, but may have ${MAX_SLOTS}`);
  return features;
}

/**
 * Learns a deep privatizer for columns of numbers and of labels, against a deep adversary. It keeps the budget on these
 * rows, under the metric `cells` (the default) or `squared`. Measure it on others, with `networkReporter`.
 */
export async function trainNetwork(
  data: Dataset,
  roles: Roles,
  budget: number,
  options: NetworkTraining = {},
): Promise<NetworkMechanism> {
  const { metric = "cells", independent, loss = "ce", alpha, steps = 1000, seed = 0, onProgress } = options;
  checkRoles(roles);
  checkDistortion(budget);
  if (data.rows.length === 0) throw new RangeError("the table has no rows");
  const secret = labelFeature(data, roles.private);
  const features = fitFeatures(data, roles, options.levels);
  const costs = slotCosts(features, metric);
  const shape = { features, ...(!independent && { secret }), noise: features.length > 1 ? 2 : 0 };
  const codes = encodeRows(data, [...features, secret]);
  // A narrow table costs so little a row that it can afford a quieter gradient.
  const batchRows = costs.length > 128 ? 256 : 512;

  await loadBackend();
  const random = seededRandom(seed);
  const distortion = ({ chances, offset }: ReleaseChances): Tf.Tensor =>
    tf.mean(tf.sum(tf.mul(chances, tf.mul(tf.square(offset), costs)), 1));
  // Rounding each number to its nearest value already costs this much.
  const least = meanOver(codes, (batch) =>
    distortion({ chances: oneHot(features, batch), offset: offsets(features, batch) }),
  );
  if (budget < least) {
    throw new RangeError(
      `the distortion budget is ${budget}, but rounding the numbers alone costs ${least.toPrecision(3)}: raise it, or use more levels`,
    );
  }

  const [inputs, outputs] = privatizerWidths(shape);
  const privatizer = denseNetwork([inputs, ...HIDDEN, outputs], random);
  const adversary = classifier({ features, target: secret, hidden: HIDDEN }, random);
  const release = (batch: Codes): ReleaseChances => releaseChances(shape, privatizer, batch, random);
  const meanLoss = (batch: Codes, chances: Tf.Tensor): Tf.Tensor =>
    adversary.meanLoss(drawRelease(features, chances, random), batch, loss, alpha);

  const labelSlots = slotEmphasis(features, 0);

  function objective(batch: Codes, progress: number): Objective {
    const released = release(batch);
    const { chances } = released;
    // A fading reward for entropy keeps every label in play until the adversary has shown which ones are worth it.
    const reward = (ENTROPY_REWARD * Math.max(0, 1 - 2 * progress)) / batch.length;
    const negativeEntropy = tf.sum(tf.mul(tf.mul(chances, log2(chances)), labelSlots));
    return {
      loss: tf.sub(tf.mul(negativeEntropy, reward), meanLoss(batch, chances)),
      constraints: [{ excess: tf.div(tf.sub(distortion(released), budget), budget || 1) }],
    };
  }

  try {
    await playGame(
      {
        sample: minibatches(codes, batchRows, random),
        adversary: {
          variables: adversary.variables,
          learningRate: cosineDecay(0.005, 0.002),
          momentum: 0.5,
          loss: (batch) => meanLoss(batch, release(batch).chances),
        },
        privatizer: {
          variables: privatizer.flat(),
          // With few columns, a fast privatizer outruns its adversary and leaves ripples too fine for it to find.
          learningRate: cosineDecay(Math.min(0.002, 0.00015 * features.length)),
          momentum: 0.5,
          memory: 0.99,
          enforcement: [{ stiffness: 1, growth: 0.02 }],
          objective,
        },
      },
      steps,
      onProgress,
    );
    const bypass = bypassFor(
      meanOver(codes, (batch) => distortion(release(batch))),
      budget,
      least,
    );
    return {
      ...MECHANISM_HEADER,
      kind: "network",
      hides: [roles.private],
      ...shape,
      layers: saveDense(privatizer),
      bypass,
    };
  } finally {
    tf.dispose([...privatizer.flat(), ...adversary.variables]);
  }
}
