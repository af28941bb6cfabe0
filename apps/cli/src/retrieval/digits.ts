import { createRequire } from "node:module";
import { join } from "node:path";
import { range, seededRandom, shuffle } from "@lwpir/infotheory";
import { encodeNpy } from "@lwpir/io/files";
import { writeFileAtomic } from "@lwpir/io/write";
import { print, type OutputOptions } from "../output.ts";

const SIDE = 28;

/** Runs `digits`: the `mnist` package's images, shuffled and split into a training set and a database. */
export async function digits(folder: string, options: OutputOptions): Promise<void> {
  const mnist: { length: number; get(index: number): number[] }[] = createRequire(import.meta.url)("mnist");
  const all = range(10).flatMap((digit) => range(mnist[digit].length).map((i) => mnist[digit].get(i)));
  const images = shuffle(all, seededRandom(0)).map((image) => Uint8Array.from(image, (grey) => Math.round(255 * grey)));
  const sets = Object.entries({ train: images.slice(2000), test: images.slice(0, 2000) });
  for (const [name, set] of sets) {
    await writeFileAtomic(join(folder, `${name}.npy`), encodeNpy(Buffer.concat(set), [set.length, SIDE, SIDE]));
  }
  const lines = sets.map(([name, set]) => `Wrote ${set.length} digits to ${join(folder, `${name}.npy`)}`);
  print(options, Object.fromEntries(sets.map(([name, set]) => [name, set.length])), lines.join("\n"));
}
