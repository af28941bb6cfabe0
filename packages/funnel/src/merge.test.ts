import { expect, test } from "@jest/globals";
import { deterministicChannel, jointFromWeights, mutualInformation, range, type Joint } from "@lwpir/infotheory";
import fc from "fast-check";
import { bottleneck, bottleneckCurve, privacyFunnel } from "./index.ts";
import { near, randomJoint } from "./testing.ts";

/** I(X; U, Z) and I(Y; U, Z) for U = labels[X], from the whole table of (x, y, z, u). */
function figures(joint: Joint, labels: number[]) {
  const { rows, outputs } = deterministicChannel(labels);
  const weights = [...joint.p].flatMap((p, cell) =>
    [...rows[Math.floor((cell * labels.length) / joint.p.length)]].map((q) => p * q),
  );
  const whole = jointFromWeights([...joint.names, "u"], [...joint.shape, outputs], weights);
  return { labels, x: mutualInformation(whole, "x", ["u", "z"]), y: mutualInformation(whole, "y", ["u", "z"]) };
}
type Figures = ReturnType<typeof figures>;

/** The algorithm as the paper states it: evaluate every merge afresh, and make the best one that is allowed. */
function naiveMerging(joint: Joint, allowed: (next: Figures) => boolean, cost: (next: Figures) => number) {
  const path = [figures(joint, range(joint.shape[0]))];
  for (;;) {
    const { labels } = path.at(-1)!;
    const pairs = [...new Set(labels)].flatMap((a, i, all) => all.slice(0, i).map((b) => [a, b]));
    const options = pairs.map(([a, b]) =>
      figures(
        joint,
        labels.map((label) => (label === a ? b : label)),
      ),
    );
    const [best] = options.filter(allowed).sort((a, b) => cost(a) - cost(b));
    if (!best) return path;
    path.push(best);
  }
}

const cases = (sides: number) =>
  fc.tuple(
    fc.nat().map((seed) => randomJoint(seed, { x: 7, y: 4, z: sides })),
    fc.integer({ min: 1, max: 99 }).map((n) => n / 100),
  );
const runs = { seed: 1, numRuns: 20 };

test.each([1, 3])("the greedy funnel with %i side values ends where the paper's algorithm does", async (sides) => {
  const property = fc.asyncProperty(cases(sides), async ([joint, share]) => {
    const utility = share * figures(joint, range(7)).x;
    const expected = naiveMerging(
      joint,
      ({ x }) => x >= utility,
      ({ y }) => y,
    ).at(-1)!;
    const funnel = await privacyFunnel(joint, { public: "x", private: "y", side: "z" }, utility, { method: "greedy" });
    near(funnel.utilityBits, expected.x);
    near(funnel.leakageBits, expected.y);
  });
  await fc.assert(property, runs);
});

test("the greedy bottleneck and the hierarchy match their papers' algorithms", () => {
  const roles = { input: "x", relevant: "y" };
  const property = fc.property(cases(1), ([joint, share]) => {
    const relevance = share * figures(joint, range(7)).y;
    const greedy = naiveMerging(
      joint,
      ({ y }) => y >= relevance,
      ({ x }) => x,
    ).at(-1)!;
    near(bottleneck(joint, roles, relevance, { method: "greedy" }).compressionBits, greedy.x);

    const { merged, randomised } = bottleneckCurve(joint, roles, { method: "greedy" });
    const hierarchy = naiveMerging(
      joint,
      () => true,
      ({ y }) => -y,
    ).slice(-merged.length);
    merged.forEach((point, i) => near(point.relevanceBits, hierarchy[i].y));
    expect([merged.at(-1)!.clusters, randomised]).toEqual([1, []]);
  });
  fc.assert(property, runs);
});
