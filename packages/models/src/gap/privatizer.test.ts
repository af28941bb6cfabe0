import { readFileSync } from "node:fs";
import { describe, expect, test } from "@jest/globals";
import { seededRandom } from "@lwpir/infotheory";
import { parseMechanism, type NetworkMechanism } from "@lwpir/infotheory/mechanism";
import { isNativeBuilt, loadBackend, type Backend } from "../backend.ts";
import { tf, type Tf } from "../tf.ts";
import { loadDense } from "./dense.ts";
import { forwardPass, privatizerWidths, releaseChances } from "./privatizer.ts";

const stored = parseMechanism(readFileSync(new URL("network-v1.json", import.meta.url), "utf8")) as NetworkMechanism;
const random = seededRandom(0);

/** Half a softmax, and half the row's own value, as the stored `bypass` says. */
function mixed(logits: number[], own: number) {
  const total = logits.reduce((all, logit) => all + Math.exp(logit), 0);
  return logits.map((logit, i) => expect.closeTo((Math.exp(logit) / total + (i === own ? 1 : 0)) / 2, 5));
}

describe.each<Backend>(isNativeBuilt() ? ["wasm", "native"] : ["wasm"])("on %s", (backend) => {
  test("a stored version 1 network gives the chances worked out by hand", async () => {
    await loadBackend(backend);
    const before = tf.memory().numTensors;
    const codes = [
      [30, 0, 0],
      [40, 1, 1],
    ];
    // The hidden unit is 1 for the first row: her age shifts by half a deviation, and 40 and "miner" each gain 1.
    // It is 0 for the second. Sharpness is 12.5 for age, and ln 20 for the job.
    expect([...forwardPass(stored, codes, random)]).toEqual([
      ...mixed([-12.5 * 1.5 ** 2, -12.5 * 0.5 ** 2, 1 - 12.5 * 0.5 ** 2], 1),
      ...mixed([0, 1 - Math.log(20)], 0),
      ...mixed([-50, -12.5, 0], 2),
      ...mixed([-Math.log(20), 0], 1),
    ]);
    expect(tf.memory().numTensors).toBe(before);
  });

  test("the gradient of the chances matches finite differences", async () => {
    await loadBackend(backend);
    const [hidden, [weights]] = loadDense(stored.layers, ...privatizerWidths(stored));
    const score = (bias: Tf.Tensor) =>
      tf.sum(tf.mul(releaseChances(stored, [hidden, [weights, bias]], [[31, 0, 0]], random).chances, [1, 2, 4, 1, 3]));
    const gradient = tf
      .grad(score)(tf.zeros([9]))
      .dataSync();
    gradient.forEach((slope, i) => {
      const at = (step: number) => score(tf.tensor([...gradient].map((_, j) => (i === j ? step : 0)))).dataSync()[0];
      expect(slope).toBeCloseTo((at(1e-3) - at(-1e-3)) / 2e-3, 2);
    });
  });
});

test("a wild number is released as a known value, and layers that do not fit are refused", async () => {
  await loadBackend();
  expect(forwardPass(stored, [[1e300, 0, 1]], random)[2]).toBeCloseTo(1, 5);
  expect(() => forwardPass({ ...stored, noise: 1e9 }, [[30, 0, 0]], random)).toThrow("do not fit");
});
