import { argmax, range, seededRandom, shuffle, sum, type Random } from "@lwpir/infotheory";
import { loadBackend, tf } from "@lwpir/models";
import { classifier, oneHot, type ClassifierShape, type Codes } from "@lwpir/models/gap";
import type { Attack, Roles } from "@lwpir/theory/gap";
import { playGame, type Objective } from "../game/game.ts";
import { cosineDecay } from "../game/optimizer.ts";
import { encodeRows, fitFeature, labelFeature, minibatches } from "./features.ts";
import type { RowSplit } from "./split.ts";
import { boostedTrees } from "./trees.ts";

/** How one freshly trained model does on held-out rows. */
export interface Attacker extends Attack {
  readonly name: "blind guess" | "logistic regression" | "neural network" | "boosted trees";
  /** The standard error of `balancedAccuracy`, which the rarest label decides. */
  readonly balancedError: number;
}

const BATCH_ROWS = 256;
/** Trees can afford to see numbers finely. Networks would only overfit. */
const LEVELS = { trees: 256, networks: 96 };

/** Trains a network on rows whose last code is the label, and returns its belief about each of `others`. */
async function networkBeliefs(
  shape: ClassifierShape,
  rate: number,
  [training, others]: readonly [Codes, Codes],
  random: Random,
): Promise<number[][]> {
  const { features } = shape;
  const { variables, belief, meanLoss } = classifier(shape, random);
  const objective = (batch: Codes): Objective => ({ loss: meanLoss(oneHot(features, batch), batch, "ce") });
  // About four passes over the rows: more would fit their noise, and an attacker that overfits flatters the mechanism.
  const steps = Math.min(Math.max(100, Math.ceil((4 * training.length) / BATCH_ROWS)), 2000);
  try {
    const sample = minibatches(training, BATCH_ROWS, random);
    await playGame({ sample, privatizer: { variables, learningRate: cosineDecay(rate), objective } }, steps);
    return range(Math.ceil(others.length / BATCH_ROWS)).flatMap((i) => {
      const batch = others.slice(i * BATCH_ROWS, (i + 1) * BATCH_ROWS);
      return tf.tidy(() => belief(oneHot(features, batch)).arraySync() as number[][]);
    });
  } finally {
    tf.dispose(variables);
  }
}

/** Scores the best guess for accuracy, and the best for balanced accuracy, which divides the belief by the prior. */
function score(name: Attacker["name"], beliefs: number[][], truth: number[], prior: number[]): Attacker {
  const classes = prior.map(() => ({ rows: 0, found: 0 }));
  let right = 0;
  beliefs.forEach((belief, row) => {
    const y = truth[row];
    classes[y].rows++;
    if (argmax(belief) === y) right++;
    if (argmax(belief.map((chance, label) => (prior[label] > 0 ? chance / prior[label] : 0))) === y) classes[y].found++;
  });
  const present = classes.filter(({ rows }) => rows > 0);
  // Agresti and Coull's four extra rows keep the error from vanishing where a label is always or never found.
  const variances = present.map(({ rows, found }) => ((found + 2) * (rows - found + 2)) / (rows + 4) ** 3);
  return {
    name,
    accuracy: right / truth.length,
    balancedAccuracy: sum(present.map(({ rows, found }) => found / rows)) / present.length,
    balancedError: Math.sqrt(sum(variances)) / present.length,
  };
}

/**
 * Trains models of three kinds, from nothing, to guess the `private` column from the `public` ones, and scores each on
 * the held-out rows, after the blind guess. With a useful column in the private one's place, this measures utility.
 */
export async function freshAttackers({ training, heldOut }: RowSplit, roles: Roles, seed = 0): Promise<Attacker[]> {
  await loadBackend();
  const random = seededRandom(seed);
  const known = training.rows.length;
  const all = { columns: training.columns, rows: [...shuffle([...training.rows], random), ...heldOut.rows] };
  const target = labelFeature(all, roles.private);
  const [coarse, fine] = [LEVELS.networks, LEVELS.trees].map((levels) =>
    roles.public.map((name) => fitFeature(all, name, levels)),
  );
  const codes = encodeRows(all, [...fine, target]);
  const labels = codes.map((code) => code[fine.length]);
  const truth = labels.slice(known);
  const prior = target.values.map(() => 0);
  for (const label of labels.slice(0, known)) prior[label] += 1 / known;

  const parts = [codes.slice(0, known), codes.slice(known)] as const;
  const beliefs: [Attacker["name"], number[][]][] = [
    ["blind guess", truth.map(() => prior)],
    ["logistic regression", await networkBeliefs({ features: coarse, target, hidden: [] }, 0.05, parts, random)],
    ["neural network", await networkBeliefs({ features: coarse, target, hidden: [64, 64] }, 0.005, parts, random)],
    ["boosted trees", boostedTrees(fine, codes, labels.slice(0, known), prior.length)],
  ];
  return beliefs.map(([name, belief]) => score(name, belief, truth, prior));
}
