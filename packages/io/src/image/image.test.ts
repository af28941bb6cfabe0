import { expect, test } from "@jest/globals";
import { range } from "@lwpir/infotheory";
import { bestTrial, databaseOf, packFiles } from "@lwpir/retrieval/codec";
import sharp from "sharp";
import { contactSheet, photoCodec, tunePhotoCodec } from "./index.ts";

const shape = { kind: "photo" } as const;
const waves = (side: number) =>
  Uint8Array.from(range(side * side), (i) => 128 + 100 * Math.sin(i % side) * Math.cos(i / side / 3));
const photo = (side: number) => sharp(waves(side), { raw: { width: side, height: side, channels: 1 } });
const photos = await Promise.all([70, 72, 80].map((side) => photo(side).png().toBuffer()));

test("WebP is tuned to a distortion, which holds on the pixels that a client decodes", async () => {
  const target = { distortion: 3e-4 };
  const { codec, measurement } = bestTrial(await tunePhotoCodec(databaseOf(shape, photos), 3, target), target);
  const [{ bytes }] = await photoCodec(codec, shape).encode([{ indices: [0, 1, 2], files: photos }]);
  const received = await photoCodec({ name: "photo" }, shape).decode(bytes, [0, 1, 2]);
  let error = 0;
  for (const [i, side] of [70, 72, 80].entries()) {
    const pixels = await sharp(received[i]).extractChannel(1).raw().toBuffer();
    waves(side).forEach((pixel, j) => (error += ((pixel - pixels[j]) / 255 / side) ** 2 / 3));
  }
  expect(error / measurement.distortion).toBeCloseTo(1, 1);
  expect(error).toBeLessThan(3e-4);
  expect(error).toBeGreaterThan(1.5e-4);
});

test("a photograph is turned upright and loses its metadata", async () => {
  const tagged = await photo(70).resize(70, 40).withMetadata({ orientation: 6 }).jpeg().toBuffer();
  const codec = photoCodec({ name: "photo", encoder: { quality: 50 } }, shape);
  const [{ bytes }] = await codec.encode([{ indices: [0], files: [tagged] }]);
  const { width, height, exif } = await sharp((await codec.decode(bytes, [0]))[0]).metadata();
  expect([width, height, exif]).toEqual([40, 70, undefined]);
});

test("one bad picture fails its whole bucket", async () => {
  const webp = await photo(70).webp().toBuffer();
  for (const bad of [photos[0], webp.subarray(0, 100)]) {
    await expect(photoCodec({ name: "photo" }, shape).decode(packFiles([webp, bad]), [0, 1])).rejects.toThrow(
      "corrupt",
    );
  }
});

test("a contact sheet puts each reconstruction to the right of its original", async () => {
  const sheet = await contactSheet({ kind: "image", width: 1, height: 1, channels: 1 }, [
    [Uint8Array.of(10), Uint8Array.of(90)],
  ]);
  const { data, info } = await sharp(sheet).extractChannel(0).raw().toBuffer({ resolveWithObject: true });
  expect([data[0], data[info.width - 1]]).toEqual([10, 90]);
});
