import { mkdir, readFile } from "node:fs/promises";
import { join } from "node:path";
import { formatterFor } from "@lwpir/io/files";
import { writeFileAtomic } from "@lwpir/io/write";
import { connect, type Cache } from "@lwpir/retrieval/client";
import envPaths from "env-paths";
import { readPopularity } from "../files.ts";
import { figure, print, type OutputOptions } from "../output.ts";
import { openCodec } from "./codecs.ts";

interface GetOptions extends OutputOptions {
  readonly out: string;
  readonly maxLeakage: number;
  readonly timeout: number;
  readonly prior?: string;
  readonly pin?: string;
  readonly cache?: string;
}

function folderCache(folder: string): Cache {
  return {
    get: (key) => readFile(join(folder, key)).catch(() => undefined),
    async set(key, bytes) {
      await mkdir(folder, { recursive: true, mode: 0o700 }); // It holds the client's secret.
      await writeFileAtomic(join(folder, key), bytes);
    },
  };
}

/** Runs `get`. */
export async function get(url: string, key: string, options: GetOptions): Promise<void> {
  const { out, maxLeakage, timeout, pin, cache = envPaths("lwpir", { suffix: "" }).cache } = options;
  const prior = await readPopularity(options.prior);
  const client = await connect(url, { maxLeakage, timeout, pin, prior, cache: folderCache(cache), open: openCodec });
  const format = await formatterFor(out, client.shape);
  const { index, file, downloadedBytes } = await client.get(key);
  await writeFileAtomic(out, await format(file));

  const { leakage, setupBytes, fingerprint } = client;
  print(
    options,
    { index, downloadedBytes, setupBytes, leakage, fingerprint },
    `Wrote ${out} from an answer of ${downloadedBytes} bytes, after ${setupBytes} bytes of set-up.\n` +
      `The server's chance of guessing which file you wanted is at most ${figure(leakage.worstGuess)}.`,
  );
}
