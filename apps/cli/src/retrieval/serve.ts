import { once } from "node:events";
import { mkdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { readDatabase } from "@lwpir/io/files";
import { writeFileAtomic } from "@lwpir/io/write";
import { parseScheme } from "@lwpir/retrieval/file";
import { createServer, publish, staticFiles, type Publication } from "@lwpir/retrieval/http";
import { readPopularity, readStored } from "../files.ts";
import { figure, print, type OutputOptions } from "../output.ts";
import { checkWritable } from "../paths.ts";
import { withProgress } from "../progress.ts";
import { openCodec } from "./codecs.ts";

interface ServeOptions extends OutputOptions {
  readonly data: string;
  readonly port: number;
  readonly host: string;
  readonly prior?: string;
  readonly cors?: string;
  readonly log?: string;
  readonly export?: string;
}

/** Adds a publication to a folder. Earlier ones stay, for clients that are part-way, until the manifest is swapped. */
async function exportTo(folder: string, publication: Publication): Promise<void> {
  let made = "";
  for (const [name, bytes] of staticFiles(publication)) {
    const path = join(folder, name);
    if (dirname(path) !== made) mkdirSync((made = dirname(path)), { recursive: true });
    if (bytes === publication.manifest) await writeFileAtomic(path, bytes);
    else writeFileSync(path, bytes);
  }
}

/** Runs `serve`, until an interrupt or a termination signal. */
export async function serve(schemePath: string, options: ServeOptions): Promise<void> {
  const { port, host, cors, log } = options;
  if (port > 65_535) throw new RangeError(`the port is ${port}, but must be from 0 to 65535`);
  if (options.export !== undefined) checkWritable(options.export, "folder");
  const scheme = await readStored(schemePath, parseScheme);
  if (scheme.kind !== "codec") throw new RangeError(`${schemePath} comes from train; serve takes a scheme from design`);
  const database = await readDatabase(options.data, { shape: scheme.shape });
  const prior = await readPopularity(options.prior);
  const publication = await withProgress("Encoding", (onProgress) =>
    publish(scheme, database, openCodec, { prior, onProgress }),
  );

  const { fingerprint, leakage } = publication;
  const summary = { files: database.count, answers: publication.answers.length, leakage, fingerprint };
  const details = `(leakage ${figure(leakage.guess)}, at worst ${figure(leakage.worstGuess)}; fingerprint ${fingerprint})`;
  if (options.export !== undefined) {
    await exportTo(options.export, publication);
    return print(options, summary, `Exported ${database.count} files to ${options.export} ${details}`);
  }

  const server = createServer(publication, { cors, logger: log !== undefined && { file: log } });
  const stopped = Promise.race(["SIGINT", "SIGTERM"].map((signal) => once(process, signal)));
  const url = await server.listen({ port, host });
  print(options, { url, ...summary }, `Serving ${database.count} files at ${url} ${details}`);
  await stopped;
  await server.close();
}
