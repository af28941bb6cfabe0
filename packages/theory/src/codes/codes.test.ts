import { expect, test } from "@jest/globals";
import { binaryEntropy, range, seededRandom, standardNormal, sum } from "@lwpir/infotheory";
import { bernoulliSource } from "@lwpir/retrieval";
import { databaseOf, evaluateCodecScheme, measureCodec, type Shape } from "@lwpir/retrieval/codec";
import { openQuantizer } from "@lwpir/retrieval/quantizers";
import fc from "fast-check";
import { bitBlock, optimalQuantizers } from "../exact/quantizers.ts";
import { frontierOf, lagrangian } from "../frontier.ts";
import { bestBlend } from "./blend.ts";
import { searchBitCodebooks } from "./few-bits.ts";
import { achievedByDesign, designForData, designForSource, sampleSource, type SourceProblem } from "./index.ts";

const fair = { kind: "bernoulli", p: 0.5 } as const;

test.each([
  [3, 0.2],
  [4, 0.5],
])("the search finds the proven best prefix codes for %i bits with P(1) = %d", (bits, p) => {
  const { databases } = bernoulliSource(1, bits, p);
  const found = frontierOf(searchBitCodebooks(Float64Array.from(databases), 1, 0.3, seededRandom(0)));
  const proven = optimalQuantizers(bitBlock(databases), "prefix")!;
  for (const slope of [1, 2, 2.5, 3, 4, 8]) {
    expect(lagrangian(found(slope), slope)).toBeCloseTo(lagrangian(proven(slope), slope), 9);
  }
});

test("seven fair bits get the Hamming code", () => {
  const problem = { source: fair, files: 7, length: 1, leakage: 1 / 7, target: { distortion: 1 / 8 } };
  expect(achievedByDesign(problem)!.rate).toBeCloseTo(4, 9);
});

test("a blend keeps to both budgets, and is no worse than any one option that does", () => {
  const unit = fc.integer({ min: 0, max: 20 }).map((n) => n / 20);
  const option = fc.record({ size: fc.integer({ min: 1, max: 6 }), code: fc.record({ rate: unit, distortion: unit }) });
  const lossless = { size: 6, code: { rate: 1, distortion: 0 } };
  const property = fc.property(fc.array(option), unit, unit, (others, distortion, share) => {
    const [options, leakage] = [[lossless, ...others], 1 / 6 + (5 / 6) * share];
    const blend = bestBlend(options, { distortion }, leakage)!;
    expect(sum(blend.parts.map((part) => part.share))).toBeCloseTo(1, 9);
    expect(sum(blend.parts.map((part) => part.share / part.size))).toBeLessThanOrEqual(leakage + 1e-12);
    expect(blend.distortion).toBeLessThanOrEqual(distortion + 1e-12);
    for (const { size, code } of options.filter((o) => 1 / o.size <= leakage && o.code.distortion <= distortion)) {
      expect(blend.rate).toBeLessThanOrEqual(size * code.rate + 1e-6);
    }
  });
  fc.assert(property, { seed: 1 });
});

test("a scheme for two fair bits blends the exact answer with a single bit of the pair", async () => {
  // By hand: one bit (the first, for both) errs a quarter of the time, so 0.4 of that and 0.6 of two bits errs 0.1.
  const scheme = designForSource({ source: fair, files: 2, length: 1, leakage: 0.5, target: { distortion: 0.1 } });
  const everyDatabase = [0, 0, 0, 1, 1, 0, 1, 1].map((bit) => Uint8Array.of(bit));
  const report = await evaluateCodecScheme(scheme, databaseOf(scheme.shape, everyDatabase), openQuantizer);
  expect(report.rate).toBeCloseTo(1.6, 8);
  expect(report.distortion).toBeCloseTo(0.1, 8);
  expect(report.leakage.worstGuess).toBe(0.5);
});

test("a last, larger bucket and mostly-1 bits are accounted for", async () => {
  const source = { kind: "bernoulli", p: 0.8 } as const;
  const scheme = designForSource({ source, files: 5, length: 1, leakage: 0.5, target: { rate: 1 } });
  const files = sampleSource(source, 20_000, 1, seededRandom(-1));
  const report = await evaluateCodecScheme(scheme, databaseOf(scheme.shape, files), openQuantizer);
  expect(report.rate).toBeCloseTo(1, 1);
  expect(report.distortion).toBeLessThan(0.12);
});

test.each<[SourceProblem["source"], number, number, number]>([
  [fair, 0.11, 1 - binaryEntropy(0.11), 1.09],
  [{ kind: "bernoulli", p: 0.2 }, 0.04, binaryEntropy(0.2) - binaryEntropy(0.04), 1.12],
  [{ kind: "gaussian", sigma: 4 }, 1, 2, 1.06],
])("endless files from %j come near the Shannon limit, and not below it", (source, distortion, limit, factor) => {
  const { rate } = achievedByDesign({ source, files: 10, length: Infinity, leakage: 0.1, target: { distortion } })!;
  expect(rate / (10 * limit)).toBeGreaterThan(1);
  expect(rate / (10 * limit)).toBeLessThan(factor);
});

test("the corners cost nothing, or the files themselves", () => {
  const at = (distortion: number) =>
    achievedByDesign({ source: fair, files: 8, length: 50, leakage: 0.25, target: { distortion } })!.rate;
  expect([at(0), at(0.5)]).toEqual([4, 0]);
});

test.each<[Partial<SourceProblem>, RegExp]>([
  [{ leakage: 0.2 }, /leakage is 0.2, but must be from 1\/4 to 1/],
  [{ length: Infinity }, /too many or too long/],
  [{ target: { rate: NaN } }, /rate is NaN/],
  [{ source: { kind: "gaussian", sigma: 1 }, target: { distortion: 0 } }, /distortion must be at least/],
])("%j is refused", (change, cause) => {
  const problem = { source: fair, files: 4, length: 8, leakage: 0.5, target: { distortion: 0.1 }, ...change };
  expect(() => designForSource(problem)).toThrow(cause);
});

test("a quantiser for data uses each file's mean and the correlation within files", async () => {
  const random = seededRandom(5);
  const draw = (count: number) =>
    range(count).map((f) => {
      const common = 100 * (f % 2) + 10 * standardNormal(random);
      return Float64Array.from(range(8), () => common + 0.1 * standardNormal(random));
    });
  const shape: Shape = { kind: "vector", length: 8 };
  const target = { distortion: 0.1 };
  const spec = designForData({ train: draw(800), validation: draw(400), shape, size: 8, files: 2, target })!;
  const { distortion, bitsPerFile } = await measureCodec(openQuantizer(spec, shape), shape, draw(800), 8);
  expect(distortion).toBeLessThan(0.11);
  // One component of variance 800 at an error of 0.73 needs 5.05 bits; eight apart would need 40.
  expect(bitsPerFile).toBeLessThan(6.3);
});

test.each([1e-4, 1e-6])("bits with P(1) = %d are not mistaken for constant", (p) => {
  const problem = {
    source: { kind: "bernoulli", p },
    files: 4,
    length: 20,
    leakage: 1 / 2,
    target: { distortion: p / 10 },
  } as const;
  expect(achievedByDesign(problem)!.rate).toBeGreaterThan(2 * (binaryEntropy(p) - binaryEntropy(p / 10)));
  expect(designForSource(problem).codecs[0]).toEqual(
    designForSource({ ...problem, target: { distortion: 0 } }).codecs[0],
  );
});
