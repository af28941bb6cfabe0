import { expect, test } from "@jest/globals";
import { range, seededRandom, standardNormal } from "@lwpir/infotheory";
import { loadBackend, tf } from "@lwpir/models";
import { networkCodec } from "@lwpir/models/codec";
import { databaseOf, holdOut, measureCodec, type Shape, type Symbols } from "@lwpir/retrieval/codec";
import { trainCodec, type CodecOptions } from "./index.ts";

const random = seededRandom(1);

async function trainAndTest(shape: Shape, draw: () => Symbols, count: number, options: Omit<CodecOptions, "bucket">) {
  const spec = await trainCodec(holdOut(databaseOf(shape, range(count).map(draw)), 20), { bucket: 20, ...options });
  const codec = networkCodec(spec, shape);
  return { spec, ...(await measureCodec(codec, shape, range(1000).map(draw), 20).finally(codec.dispose)) };
}

// Independent parts with deviations 8, 4 and 2, mixed by a Hadamard matrix, far from the origin.
const vector = { kind: "vector", length: 4 } as const;
function gaussian() {
  const [a, b, c] = [8, 4, 2].map((deviation) => deviation * standardNormal(random));
  return Float64Array.of(a + b + c, a - b + c, a + b - c, a - b - c).map((x) => 1e9 + x / 2);
}

test("Gaussian vectors cost Shannon's rate plus the quarter bit a component that rounding loses", async () => {
  const { distortion, bitsPerFile } = await trainAndTest(vector, gaussian, 2000, {
    target: { distortion: 0.075 },
    steps: 0,
  });
  const shannon = Math.log2((8 * 4 * 2) / 0.1 ** 1.5);
  expect(distortion).toBeLessThanOrEqual(0.075);
  expect(bitsPerFile).toBeGreaterThan(shannon);
  expect(bitsPerFile).toBeLessThan(shannon + 3 * 0.2546 + 0.7);
});

test("a rate is met on fresh files, and nearly used up", async () => {
  const { rate } = await trainAndTest(vector, gaussian, 2000, { target: { rate: 50 }, steps: 0 });
  expect(rate).toBeLessThanOrEqual(50);
  expect(rate).toBeGreaterThan(46);
});

// A blob at any place in a 6×6 picture: two numbers, which no flat subspace of few dimensions holds.
const image = { kind: "image", width: 6, height: 6, channels: 1 } as const;
function blob() {
  const [x, y] = [5 * random.uniform(), 5 * random.uniform()];
  return Uint8Array.from(range(36), (i) => 255 * Math.exp(-(((i % 6) - x) ** 2 + (Math.floor(i / 6) - y) ** 2) / 2));
}

test("a deep codec beats the linear one on curved data, and decodes alike on WASM", async () => {
  await loadBackend();
  const before = tf.memory().numTensors;
  const target = { distortion: 0.003 };
  const linear = await trainAndTest(image, blob, 1000, { target, steps: 0 });
  const deep = await trainAndTest(image, blob, 1000, { target, steps: 400 });
  expect(deep.distortion).toBeLessThanOrEqual(0.003);
  expect(deep.bitsPerFile).toBeLessThan(0.7 * linear.bitsPerFile);
  expect(tf.memory().numTensors).toBe(before);

  const indices = range(50);
  const trained = networkCodec(deep.spec, image);
  const [{ bytes }] = await trained.encode([{ indices, files: indices.map(blob) }]);
  const expected = await trained.decode(bytes, indices);
  await loadBackend("wasm");
  const received = await networkCodec({ name: "network", decoder: deep.spec.decoder }, image).decode(bytes, indices);
  const gaps = received.flatMap((file, i) => Array.from(file, (pixel, j) => Math.abs(pixel - expected[i][j])));
  expect(Math.max(...gaps)).toBeLessThanOrEqual(1);
});

test("files that are all alike cost next to nothing", async () => {
  const constant = () => Float64Array.of(1, 2, 3, 4);
  const { distortion, bitsPerFile } = await trainAndTest(vector, constant, 300, {
    target: { distortion: 0.1 },
    steps: 20,
  });
  expect(distortion).toBeLessThanOrEqual(0.1);
  expect(bitsPerFile).toBeLessThan(1);
});
