import { expect, test } from "@jest/globals";
import {
  channelFromRows,
  conditionalEntropy,
  factorize,
  guessingProbability,
  hammingDistortion,
  jointEntropy,
  jointFromSamples,
  mutualInformation,
  popcount,
  range,
  type Joint,
} from "@lwpir/infotheory";
import fc from "fast-check";
import {
  binaryOneRound,
  binaryOneRoundLeakage,
  binarySource,
  binaryTwoRounds,
  compareRounds,
  decode,
  erasureDistortion,
  evaluateProtocol,
  interact,
  privacyFunnel,
  type Protocol,
} from "./index.ts";
import { near, randomJoint } from "./testing.ts";

const erasure = { x1: erasureDistortion(2) };

test("in the binary example, two rounds leak less than one at the same distortion", () => {
  const { leakage1, leakage2, distortion1 } = evaluateProtocol(
    binarySource(0.03),
    binaryTwoRounds(0.35, 0.55),
    erasure,
  );
  near(distortion1, 0.71155);
  near(leakage1 + leakage2, 1.387495, 5e-7);
  near(binaryOneRoundLeakage(0.03, distortion1), 1.395791, 5e-7);
  near(binaryOneRoundLeakage(0.03, 0.8116), 1.3832, 1e-4); // as Moraffah and Sankar print it
});

test("the one-round formula equals direct evaluation", () => {
  const property = fc.property(fc.integer({ min: 1, max: 99 }), fc.nat(100), (p, d) => {
    const point = evaluateProtocol(binarySource(p / 100), binaryOneRound(d / 100), erasure);
    near(point.distortion1, d / 100);
    near(point.leakage1 + point.leakage2, binaryOneRoundLeakage(p / 100, d / 100));
  });
  fc.assert(property, { seed: 1 });
});

/** The source with the whole transcript as a fifth axis, u, by following every cell down the tree. */
function withTranscript(source: Joint, protocol: Protocol) {
  const rows: [number[], string, number][] = [];
  source.p.forEach((p, cell) => {
    const at = source.shape.map(
      (size, i) => Math.floor(cell / source.shape.slice(i + 1).reduce((a, b) => a * b, 1)) % size,
    );
    (function follow(node: Protocol | undefined, said: string, mass: number) {
      if (!node) rows.push([at, said, mass]);
      else
        node.channel.rows[at[node.speaker === "A" ? 0 : 2]].forEach(
          (q, u) => q > 0 && follow(node.replies?.[u], `${said} ${u}`, mass * q),
        );
    })(protocol, "", p);
  });
  const columns = Object.fromEntries(source.names.map((name, i) => [name, rows.map(([at]) => at[i])]));
  return jointFromSamples(
    { ...columns, u: rows.map((row) => row[1]) },
    rows.map((row) => row[2]),
  );
}

const sizes = { x1: 4, y1: 2, x2: 3, y2: 3 };

function randomProtocol(seed: number, rounds: number, speaker: "A" | "B"): Protocol {
  const { channel } = factorize(randomJoint(seed, { x: speaker === "A" ? 4 : 3, u: 2 }), "x", "u");
  const reply = (u: number) =>
    rounds > 1 + u ? randomProtocol(2 * seed + u + 1, rounds - 1, speaker === "A" ? "B" : "A") : undefined;
  return { speaker, channel, replies: range(2).map(reply) };
}

test("any protocol's figures equal those of the whole joint distribution", () => {
  const property = fc.property(fc.nat(), fc.integer({ min: 1, max: 5 }), (seed, rounds) => {
    const [source, protocol] = [randomJoint(seed, sizes), randomProtocol(seed, rounds, seed % 2 ? "A" : "B")];
    const whole = withTranscript(source, protocol);
    const point = evaluateProtocol(source, protocol, { x2: hammingDistortion(3) });
    const { prior, channel } = factorize(whole, "x2", ["u", "x1"]);
    near(point.leakage1, mutualInformation(whole, "y1", ["u", "x2"]));
    near(point.leakage2, mutualInformation(whole, "y2", ["u", "x1"]));
    near(point.distortion1, conditionalEntropy(whole, "x1", ["u", "x2"]));
    near(point.distortion2, 1 - guessingProbability(prior, channel));
  });
  fc.assert(property, { seed: 1, numRuns: 40 });
});

test("the decoder erases unless it is sure, and a cost that cannot be avoided is infinite", () => {
  const [source, protocol] = [binarySource(0.1), binaryOneRound(0.5)];
  const view = (message: number) => ({ agent: "B", value: 1, messages: [message] }) as const;
  expect(range(3).map((message) => decode(source, protocol, view(message), erasure.x1).reconstruction)).toEqual([
    0, 1, 2,
  ]);
  expect(decode(source, protocol, view(2)).reconstruction).toBe(1);
  near(decode(source, protocol, view(2)).posterior[1], 0.9);
  expect(() => decode(source, protocol, view(3))).toThrow("never sends 3");
  expect(
    evaluateProtocol(source, protocol, {
      x1: [
        [0, Infinity],
        [Infinity, 0],
      ],
    }).distortion1,
  ).toBe(Infinity);
  expect(() => evaluateProtocol(source, { speaker: "B", channel: channelFromRows([[1]]) })).toThrow("B has 2 values");
});

test.each(["greedy", "best"] as const)("four rounds by the %s method meet each round's utility", async (method) => {
  const source = randomJoint(3, sizes);
  const [all1, all2] = [jointEntropy(source, "x1"), jointEntropy(source, "x2")];
  const result = await interact(source, [0.4 * all2, 0.4 * all1, 0.8 * all2, 0.7 * all1], { method, first: "B" });
  const whole = withTranscript(source, result.protocol);
  expect(mutualInformation(whole, "x2", ["u", "x1"])).toBeGreaterThanOrEqual(0.8 * all2 - 1e-10);
  expect(mutualInformation(whole, "x1", ["u", "x2"])).toBeGreaterThanOrEqual(0.7 * all1 - 1e-10);
  near(result.sumLeakage, mutualInformation(whole, "y1", ["u", "x2"]) + mutualInformation(whole, "y2", ["u", "x1"]));
  expect(result.sumLeakage).toBeLessThan(
    mutualInformation(source, ["x1", "x2"], "y1") + mutualInformation(source, ["x1", "x2"], "y2"),
  );
});

test("one round is the funnel with side information", async () => {
  const source = randomJoint(4, sizes);
  const funnel = await privacyFunnel(source, { public: "x1", private: "y1", side: "x2" }, 1.2);
  near((await interact(source, [1.2])).leakage1, funnel.leakageBits);
});

test("two rounds win when B's value tells A which of its bits are secret", async () => {
  // By hand: A holds two fair bits, and x2 says which nonzero parity of them is private. Told x2, A sends another
  // parity and leaks nothing. Untold, it gives the secret away about a third of the time.
  const [x1, x2] = [range(12).map((i) => i & 3), range(12).map((i) => i >> 2)];
  const y1 = x1.map((bits, i) => popcount(bits & (x2[i] + 1)) & 1);
  const source = jointFromSamples({ x1, y1, x2, y2: x2.map(() => 0) });
  const { oneRound, twoRounds } = await compareRounds(source, 1);
  near(twoRounds.sumLeakage, 0, 1e-6);
  expect(oneRound.sumLeakage).toBeGreaterThan(0.3);
  await expect(interact(source, [1, 2])).rejects.toThrow("round 2's utility is 2 bits, but must be from 0 to 1.584962");
});
