import { dot, hammingDistortion, range, seededRandom, sum, weightedSampler } from "@lwpir/infotheory";
import type { TableMechanism } from "@lwpir/infotheory/mechanism";
import { adversaryLoss, loadBackend, tf, type Tf } from "@lwpir/models";
import { tableAdversary, tablePrivatizer } from "@lwpir/models/gap";
import { checkDistortion, distortionMatrix, gapMechanism, type Tabulation } from "@lwpir/theory/gap";
import { playGame } from "../game/game.ts";
import { cosineDecay } from "../game/optimizer.ts";
import { bypassFor, type GapTraining } from "./options.ts";

/** The most public tuples for which a table is learned: its parameters grow with their square. */
export const MAX_TABLE_INPUTS = 256;

const BATCH_ROWS = 400;
/** A softmax never reaches 0. Chances below this are rounded to it. */
const SMALLEST_CHANCE = 1e-5;

/** What the privatizer can tell apart, a pair (x, y) or an x: its share of the rows, and the cost of each release. */
interface Source {
  readonly x: number;
  readonly share: number;
  readonly costs: readonly number[];
}

/** One replica's chances by source, rounded, and then scaled back as far as it takes to keep the budget exactly. */
function withinBudget(learned: number[][], sources: readonly Source[], budget: number): Map<number, number>[] {
  const changes = sources.map(({ x, share }, s) =>
    learned[s].map((chance, output) => (output !== x && share > 0 && chance >= SMALLEST_CHANCE ? chance : 0)),
  );
  const reached = sum(sources.map(({ share, costs }, s) => share * dot(changes[s], costs)));
  const kept = 1 - bypassFor(reached, budget);
  return sources.map(({ x }, s) => {
    const chances = changes[s].map((chance) => chance * kept);
    return new Map(chances.with(x, Math.max(0, 1 - sum(chances))).entries());
  });
}

/**
 * Learns a table mechanism for each budget, all in one game, by Algorithm 2 of Hærem (2021). The adversary's loss is
 * averaged over the releases exactly. Each mechanism keeps its budget on the counted rows. The metric defaults to `rows`.
 */
export async function trainTables(
  table: Tabulation,
  budgets: readonly number[],
  { metric = "rows", independent = false, loss = "ce", alpha, steps = 1000, seed = 0, onProgress }: GapTraining = {},
): Promise<TableMechanism[]> {
  for (const budget of budgets) checkDistortion(budget);
  const [inputs, secrets] = [table.inputs.length, table.secrets.length];
  if (inputs > MAX_TABLE_INPUTS) {
    throw new RangeError(`there are ${inputs} public tuples, but a learned table takes ${MAX_TABLE_INPUTS}`);
  }
  const costs = distortionMatrix(table, metric) ?? hammingDistortion(inputs);
  const rows = sum(table.joint.map(sum));
  const sources = table.joint.flatMap((counts, x) =>
    (independent ? [sum(counts)] : counts).map((count): Source => ({ x, share: count / rows, costs: costs[x] })),
  );

  // Measuring the excess relative to the budget lets one enforcement fit every unit of distortion.
  const units = budgets.map((budget) => budget || 1);
  // Starting far over budget would wind the multiplier up, and it would flatten chances that are needed later.
  const everyChange = sum(sources.map(({ share, costs }) => share * sum(costs)));
  const odds = units.map((unit) => Math.min(unit / everyChange, 0.25 / inputs));

  await loadBackend();
  const random = seededRandom(seed);
  const drawPair = weightedSampler(table.joint.flat());
  const privatizer = tablePrivatizer(
    odds,
    sources.map(({ x }) => x),
    inputs,
    random,
  );
  const adversary = tableAdversary(budgets.length, inputs, secrets, random);
  const weightedCosts = tf.tensor(sources.map(({ share, costs }) => costs.map((cost) => share * cost)));

  /** A minibatch, as its joint distribution of source and secret. */
  function sample(): Tf.Tensor {
    const joint = new Float32Array(sources.length * secrets);
    for (let i = 0; i < BATCH_ROWS; i++) {
      const pair = drawPair(random);
      joint[independent ? pair : pair * secrets + (pair % secrets)] += 1 / BATCH_ROWS;
    }
    return tf.tile(tf.tensor(joint, [1, sources.length, secrets]), [budgets.length, 1, 1]);
  }
  const expectedLoss = (joint: Tf.Tensor, chances: Tf.Tensor): Tf.Tensor =>
    tf.sum(tf.mul(tf.matMul(chances, joint, true), adversaryLoss(loss, adversary.forward(), { alpha })), [1, 2]);

  try {
    await playGame(
      {
        sample,
        adversary: {
          variables: [adversary.logits],
          learningRate: cosineDecay(0.1, 0.01),
          momentum: 0.5,
          loss: (joint) => expectedLoss(joint, privatizer.forward()),
        },
        privatizer: {
          variables: [privatizer.logits],
          learningRate: cosineDecay(0.05),
          momentum: 0.5,
          memory: 0.99,
          enforcement: [{ stiffness: 0.3, growth: 0.005 }],
          objective(joint) {
            const chances = privatizer.forward();
            const excess = tf.div(tf.sub(tf.sum(tf.mul(chances, weightedCosts), [1, 2]), [...budgets]), units);
            return { loss: tf.neg(expectedLoss(joint, chances)), constraints: [{ excess }] };
          },
        },
      },
      steps,
      onProgress,
    );
    const learned = tf.tidy(() => privatizer.forward().arraySync() as number[][][]);
    return budgets.map((budget, replica) => {
      const releases = withinBudget(learned[replica], sources, budget);
      const rowsOf = (x: number): Map<number, number>[] =>
        range(secrets).map((y) => releases[independent ? x : x * secrets + y]);
      return gapMechanism(table, range(inputs).map(rowsOf), { independent });
    });
  } finally {
    tf.dispose([privatizer.logits, adversary.logits, weightedCosts]);
  }
}
