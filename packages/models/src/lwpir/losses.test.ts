import { describe, expect, test } from "@jest/globals";
import { channelFromRows, distribution, normalize, range, seededRandom } from "@lwpir/infotheory";
import { bitSource, evaluate, tableScheme } from "@lwpir/retrieval";
import { isNativeBuilt, loadBackend } from "../backend.ts";
import { adversaryLoss } from "../losses.ts";
import { tf, type Tf } from "../tf.ts";
import { answerLosses, hammingCosts, leakageLoss, queryJoint, schemeLosses } from "./losses.ts";
import { answerNetwork, privatizerNetwork } from "./networks.ts";

const source = bitSource(
  2,
  2,
  range(16).map((w) => 1 + ((w * 7) % 5)),
);
const prior = distribution([0.7, 0.3]);
const shape = { replicas: 1, files: 2, length: 2, queries: 3 };

describe.each(isNativeBuilt() ? (["wasm", "native"] as const) : (["wasm"] as const))("on %s", (backend) => {
  const tensors = () => ({
    wanted: tf.tensor([...prior]),
    databases: tf.tensor([...source.databases]),
    costs: hammingCosts(source),
  });

  test("the three adversary losses match hand values", async () => {
    await loadBackend(backend);
    const values = (loss: "mse" | "ce" | "alpha") => [
      ...adversaryLoss(loss, tf.tensor([0.25, 0.75]), { alpha: 2 }).dataSync(),
    ];
    expect(values("mse")).toEqual([expect.closeTo(9 / 16, 6), expect.closeTo(1 / 16, 6)]);
    expect(values("ce")).toEqual([expect.closeTo(2, 5), expect.closeTo(Math.log2(4 / 3), 5)]);
    expect(values("alpha")).toEqual([expect.closeTo(1, 5), expect.closeTo(2 - Math.sqrt(3), 5)]);
  });

  test("rate and distortion agree with exact evaluation", async () => {
    await loadBackend(backend);
    const { wanted, databases, costs } = tensors();
    const tables = [range(16).map((w) => w & 12), range(16).map((w) => (w * 5) % 7), range(16)];
    const { rows } = channelFromRows([normalize([5, 1, 2]), normalize([0, 3, 1])]);
    const exact = evaluate(
      tableScheme(
        source,
        prior,
        tables.map((table, q) => ({ table, weights: rows.map((row) => row[q]) })),
      ),
    );
    const answers = tf.tensor([tables.map((table) => table.map((y) => range(16).map((v) => Number(v === y))))]);
    const joint = queryJoint(tf.tensor([rows.map((row) => [...row])]), wanted);
    const { rate, distortion } = schemeLosses(joint, answerLosses(answers, databases, costs), 2);
    expect(rate.dataSync()[0]).toBeCloseTo(exact.rate, 5);
    expect(distortion.dataSync()[0]).toBeCloseTo(exact.distortion, 5);
  });

  test.each(["mse", "ce", "alpha"] as const)("gradients with the %s loss match finite differences", async (loss) => {
    await loadBackend(backend);
    const { wanted, databases, costs } = tensors();
    const random = seededRandom(1);
    const point = [
      privatizerNetwork(shape, random).logits,
      answerNetwork(shape, random).logits,
      tf.randomNormal([1, 3, 2], 0, 1, "float32", 1),
    ];
    function total(...logits: Tf.Tensor[]) {
      const [queries, answers, belief] = logits.map((each) => tf.softmax(each));
      const [joint, losses] = [queryJoint(queries, wanted), answerLosses(answers, databases, costs)];
      const { rate, distortion } = schemeLosses(joint, losses, 2);
      return tf.sum(
        tf.addN([rate, tf.mul(distortion, 3), leakageLoss(joint, belief, loss), tf.mean(losses.noise(), 1)]),
      );
    }
    tf.grads(total)(point).forEach((gradient, i) => {
      const norm = tf.norm(gradient).dataSync()[0];
      const at = (step: number) =>
        total(...point.with(i, tf.add(point[i], tf.mul(gradient, step / norm)))).dataSync()[0];
      expect((at(0.05) - at(-0.05)) / 0.1 / norm).toBeCloseTo(1, 2);
    });
  });
});
