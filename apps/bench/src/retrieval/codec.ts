import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import type { Socket } from "node:net";
import { join } from "node:path";
import { range, seededRandom, sum } from "@lwpir/infotheory";
import { encodeNpy, readDatabase } from "@lwpir/io/files";
import { loadBackend } from "@lwpir/models";
import { networkCodec } from "@lwpir/models/codec";
import { connect } from "@lwpir/retrieval/client";
import { filesOf, selectFiles, type CodecReport, type CodecScheme, type Database } from "@lwpir/retrieval/codec";
import { parseScheme } from "@lwpir/retrieval/file";
import { createServer, publish } from "@lwpir/retrieval/http";
import { medianSeconds, runCli } from "../measure.ts";
import type { Context, Outcome, ResultTable } from "../suite.ts";
import { encodeStrips, squaredError, stripsOf, webpWithin } from "./webp.ts";

type Row = ResultTable["rows"][number];

const [SIDE, BUCKET] = [28, 10];
const [TRAIN, TEST] = ["train-images-idx3-ubyte.gz", "t10k-images-idx3-ubyte.gz"];

/** The first `count` images of a file, saved as NPY. */
async function excerpt(from: string, count: number, to: string): Promise<string> {
  const images = filesOf(selectFiles(await readDatabase(from), range(count))) as Uint8Array[];
  await writeFile(to, encodeNpy(Buffer.concat(images), [count, SIDE, SIDE]));
  return to;
}

/** Median wall-clock seconds of `work`, and the processor seconds of one more run, since sharp uses every core. */
async function secondsOf(work: () => Promise<unknown>): Promise<{ wall: number; processor: number }> {
  const wall = await medianSeconds(work, 3);
  const before = process.cpuUsage();
  await work();
  const { user, system } = process.cpuUsage(before);
  return { wall, processor: (user + system) / 1e6 };
}

/** Fetches random files through a real server, which counts what it sends. */
async function overTheWire(scheme: CodecScheme, database: Database, fetches: number, audit: CodecReport): Promise<Row> {
  const server = createServer(await publish(scheme, database, networkCodec));
  const sockets: Socket[] = [];
  server.server.on("connection", (socket) => sockets.push(socket));
  let bodies = 0;
  server.addHook("onResponse", async (_, reply) => void (bodies += Number(reply.getHeader("content-length"))));
  const written = (): number => sum(sockets.map(({ bytesWritten }) => bytesWritten));
  try {
    const client = await connect(await server.listen({ port: 0, host: "127.0.0.1" }), { open: networkCodec });
    const [random, setup, before] = [seededRandom(1), bodies, written()];
    let error = 0;
    for (let i = 0; i < fetches; i++) {
      const { index, file } = await client.get(random.below(database.count));
      error += squaredError(file, database.file(index)) / file.length / fetches;
    }
    return {
      "body bytes": (bodies - setup) / fetches,
      "audit's bytes": audit.answerBytes,
      "HTTP header bytes": (written() - before - (bodies - setup)) / fetches,
      error,
      "audit's error": audit.distortion,
      "set-up bytes": setup,
      "audit's set-up bytes": audit.setupBytes,
    };
  } finally {
    await server.close();
  }
}

/** Trains on Fashion-MNIST's training set and serves its test set at leakage 1/10. */
export async function runCodec({ quick, out, data = "" }: Context): Promise<Outcome> {
  const folder = [join(data, "fashion-mnist"), "/usr/share/datasets/fashion-mnist"].find((f) =>
    existsSync(join(f, TRAIN)),
  );
  if (!folder) {
    return {
      skipped: "needs Fashion-MNIST: install dataset-fashion-mnist, or put its IDX files in <data>/fashion-mnist",
    };
  }
  const train = quick ? await excerpt(join(folder, TRAIN), 4000, join(out, "fashion-train.npy")) : join(folder, TRAIN);
  const test = quick ? await excerpt(join(folder, TEST), 1000, join(out, "fashion-test.npy")) : join(folder, TEST);
  const backend = await loadBackend();
  const database = await readDatabase(test);
  const images = filesOf(database);
  const strips = stripsOf(images, BUCKET);
  const [sizes, speeds, wire]: Row[][] = [[], [], []];

  for (const target of quick ? [0.01] : [0.01, 0.0069]) {
    const path = join(out, "fashion.json");
    const options = ["--leakage", `1/${BUCKET}`, "--distortion", String(target), ...(quick ? ["--steps", "0"] : [])];
    const design = await runCli(["design", "--data", train, ...options, "--out", path]);
    const { result: audit } = await runCli<CodecReport>(["audit", path, "--data", test]);
    const webp = await webpWithin(strips, SIDE, target);
    sizes.push({
      target,
      "test error": audit.distortion,
      "bits per file": audit.bitsPerFile,
      "WebP quality": webp.quality,
      "WebP error": webp.distortion,
      "WebP bits per file": (8 * webp.bytes) / images.length,
      "download MB": audit.setupBytes / 1e6,
      "design s": design.seconds,
      "design MB": design.megabytes,
    });

    const scheme = parseScheme(await readFile(path, "utf8")) as CodecScheme;
    const ours = await secondsOf(() => publish(scheme, database, networkCodec));
    const theirs = await secondsOf(() => encodeStrips(strips, SIDE, { quality: webp.quality }));
    speeds.push({
      target,
      "files/s": images.length / ours.wall,
      "WebP files/s": images.length / theirs.wall,
      ratio: theirs.wall / ours.wall,
      "ratio in processor time": theirs.processor / ours.processor,
    });
    wire.push({ target, ...(await overTheWire(scheme, database, quick ? 300 : 5000, audit)) });
  }
  const trained = quick ? "a linear codec from 4,000 images" : `default design, ${backend} backend`;
  return {
    tables: [
      {
        title: `Fashion-MNIST at leakage 1/10 (${trained}), against WebP on strips of ten, whose quality cannot go below 1`,
        rows: sizes,
      },
      {
        title: "Encoding the test set, from loading the weights to hashing the answers, against WebP on all cores",
        rows: speeds,
      },
      { title: "Means over random fetches through a server, against the audit", rows: wire },
    ],
  };
}
