import { expect, test } from "@jest/globals";
import { loadBackend, tf } from "@lwpir/models";
import { playGame } from "./game.ts";
import { cosineDecay } from "./optimizer.ts";

await loadBackend();

// By hand: the adversary copies x, and the privatizer wants the copy near 3 but may not pass its budget.
test("each replica settles on its own budget, or short of a slack one, and no tensor is left", async () => {
  const [x, copy] = [tf.variable(tf.zeros([3])), tf.variable(tf.zeros([3]))];
  const before = tf.memory().numTensors;
  await playGame(
    {
      sample: () => tf.tensor([1, 2, 5]),
      adversary: { variables: [copy], learningRate: cosineDecay(0.2), loss: () => tf.square(tf.sub(copy, x)) },
      privatizer: {
        variables: [x],
        learningRate: cosineDecay(0.1),
        enforcement: [{ stiffness: 10, growth: 0.5 }],
        objective: (budgets) => ({ loss: tf.square(tf.sub(x, 3)), constraints: [{ excess: tf.sub(x, budgets) }] }),
      },
    },
    300,
  );
  expect([...copy.dataSync()]).toEqual([1, 2, 3].map((value) => expect.closeTo(value, 2)));
  expect(tf.memory().numTensors).toBe(before);
});
