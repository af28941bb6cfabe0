import { readFileSync } from "node:fs";
import { expect, test } from "@jest/globals";
import { range, seededRandom, standardNormal } from "@lwpir/infotheory";
import {
  countsOf,
  frequencyTable,
  measureCodec,
  RangeDecoder,
  RangeEncoder,
  type CodecScheme,
} from "@lwpir/retrieval/codec";
import { parseScheme } from "@lwpir/retrieval/file";
import fc from "fast-check";
import { loadBackend, tf } from "../index.ts";
import { quantizerOf, storeContext } from "./context.ts";
import { entropyModel, freeze, networkCodec, UNIT_LOG_SCALE } from "./index.ts";
import { logisticTokens, MAX_MAGNITUDE, readSigned, writeSigned } from "./magnitudes.ts";

await loadBackend();
const random = seededRandom(1);
const normals = (count: number, deviation = 1) =>
  Float32Array.from(range(count), () => deviation * standardNormal(random));

test("any whole number comes back through any table", () => {
  const value = fc.oneof(fc.integer({ min: -40, max: 40 }), fc.integer({ min: -MAX_MAGNITUDE, max: MAX_MAGNITUDE }));
  fc.assert(
    fc.property(fc.array(value), fc.double({ min: 0.01, max: 1e6, noNaN: true }), (values, scale) => {
      const table = frequencyTable(countsOf(logisticTokens(scale)));
      const encoder = new RangeEncoder();
      for (const value of values) writeSigned(encoder, table, value);
      const decoder = new RangeDecoder(encoder.finish().bytes);
      expect(values.map(() => readSigned(decoder, table))).toEqual(values);
    }),
    { seed: 1 },
  );
});

/** Rounds each of 8 numbers to a multiple of `step`. */
function scalarCodec(step: number, files: Float32Array[]) {
  const constant = (value: number) => ({ weights: [], bias: Array(8).fill(value) });
  const hidden = { weights: [], bias: [] };
  const context = { steps: Array(8).fill(step), hidden, mean: constant(0), logScale: constant(UNIT_LOG_SCALE) };
  const [offsets, identity] = [new Float64Array(8), { layers: [] }];
  return freeze({ offsets, scale: 1, squash: false, analysis: identity, synthesis: identity, context }, files)(1);
}
const shape = { kind: "vector", length: 8 } as const;
const files = range(3000).map(() => normals(8));

test.each([0.3, 0.002])(
  "a Gaussian rounded to steps of %f costs and loses what high-resolution theory says",
  async (step) => {
    const before = tf.memory().numTensors;
    const codec = networkCodec(scalarCodec(step, files.slice(1000)), shape);
    const { bitsPerFile, distortion } = await measureCodec(codec, shape, files.slice(0, 1000), 100);
    codec.dispose();
    // Gish and Pierce: the entropy is h(X) − log₂ step, and the error step²/12.
    expect(bitsPerFile / 8).toBeCloseTo(Math.log2(Math.sqrt(2 * Math.PI * Math.E) / step), 1);
    expect(distortion / (step ** 2 / 12)).toBeCloseTo(1, 1);
    expect(tf.memory().numTensors).toBe(before);
  },
);

test("a damaged decoder, a client's half and an absurd file each give a clear error", () => {
  const { name, decoder, encoder } = scalarCodec(0.3, files);
  const open = (change: object) => () => networkCodec({ name, decoder: { ...(decoder as object), ...change } }, shape);
  expect(open({ scale: "1" })).toThrow("the decoder is not valid at scale");
  expect(open({ offsets: "" })).toThrow("holds 0 numbers, but must hold 8");
  expect(() => open({})().encode([])).toThrow("cannot encode");
  const absurd = [{ indices: [0], files: [new Float32Array(8).fill(1e12)] }];
  expect(() => networkCodec({ name, decoder, encoder }, shape).encode(absurd)).toThrow("far larger");
});

function randomModel(step: number) {
  const model = entropyModel(Array(5).fill(step), tf.zeros([5, 12]));
  for (const variable of model.variables.slice(1))
    variable.assign(tf.tensor(normals(variable.size, 0.1), variable.shape));
  return model;
}

test("the whole-number entropy model prices latents as the trained one does", () => {
  const [step, model] = [0.05, randomModel(0.05)];
  const quantizer = quantizerOf(storeContext(model.context(), 1));
  const rows = range(300).map(() => normals(5));
  let bits = 0;
  for (const row of rows) {
    quantizer.quantize(row, (steps, level) => {
      const below = (x: number) => 1 / (1 + Math.exp(-x / Math.exp((level + 0.5) / 8)));
      bits -= Math.log2(below(steps + 0.5) - below(steps - 0.5)) / rows.length;
    });
  }
  const imitated = model.imitate(tf.tensor(rows), tf.zeros([300, 5]), true);
  expect(bits).toBeCloseTo(tf.mean(imitated.bits).dataSync()[0], 1);
  expect(tf.max(tf.abs(tf.sub(imitated.received, rows))).dataSync()[0]).toBeCloseTo(step / 2, 3);
});

test("the rate's gradient matches finite differences", () => {
  const model = randomModel(0.5);
  const [latents, noise] = [normals(5), tf.tensor(normals(5, 0.2), [1, 5])];
  const bits = (x: ReturnType<typeof tf.tensor>) => tf.sum(model.imitate(x, noise, false).bits);
  const at = (i: number, shift: number) => bits(tf.tensor(latents.with(i, latents[i] + shift), [1, 5])).dataSync()[0];
  const gradient = tf
    .grad(bits)(tf.tensor(latents, [1, 5]))
    .dataSync();
  gradient.forEach((slope, i) => expect(slope).toBeCloseTo((at(i, 0.005) - at(i, -0.005)) / 0.01, 2));
});

test("a version 1 scheme still reads the answer that it first wrote", async () => {
  const scheme = parseScheme(readFileSync(new URL("scheme-v1.json", import.meta.url), "utf8")) as CodecScheme;
  const files = await networkCodec(scheme.codecs[0], scheme.shape).decode(
    Buffer.from("326420e6754a4abff0", "hex"),
    range(4),
  );
  // These twelve numbers were encoded, with steps of 0.1.
  const errors = [1, 2, 3, -2, 0.5, 1, 0, -3, 2.5, 3, 1, -1].map((x, i) =>
    Math.abs(files[Math.floor(i / 3)][i % 3] - x),
  );
  expect(Math.max(...errors)).toBeLessThan(0.09);
});
