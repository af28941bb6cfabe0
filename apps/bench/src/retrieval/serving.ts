import { execFile, spawnSync } from "node:child_process";
import { writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { max, seededRandom } from "@lwpir/infotheory";
import { connect } from "@lwpir/retrieval/client";
import { losslessCodec, schemeOf, type Database } from "@lwpir/retrieval/codec";
import { createServer, publish } from "@lwpir/retrieval/http";
import { fastify } from "fastify";
import { timed } from "../measure.ts";
import type { Context, Outcome } from "../suite.ts";

const FILE_BYTES = 16;

function randomFiles(count: number): Database {
  const words = new Uint32Array((count * FILE_BYTES) / 4);
  seededRandom(1).fill(words);
  return {
    shape: { kind: "bytes" },
    count,
    file: (index) => new Uint8Array(words.buffer, index * FILE_BYTES, FILE_BYTES),
  };
}

/** Requests per second that wrk gets answered, with the paths that a Lua `script` makes. */
async function load(url: string, script: string, seconds: number): Promise<number> {
  const { stdout } = await promisify(execFile)("wrk", ["-t1", "-c32", `-d${seconds}s`, "-s", script, url]);
  if (stdout.includes("Non-2xx")) throw new Error(`some requests to ${url} failed: ${stdout}`);
  return Number(/Requests\/sec:\s*([\d.]+)/.exec(stdout)?.[1]);
}

/** Times publishing and connecting at two sizes, then loads the larger server and a bare route in turn. */
export async function runServing({ quick, out }: Context): Promise<Outcome> {
  if (spawnSync("wrk", ["--version"]).error) return { skipped: "needs the load generator wrk: install it" };
  const growth = [];
  const rates = [];
  for (const files of quick ? [10_000, 100_000] : [100_000, 1_000_000]) {
    const database = randomFiles(files);
    const scheme = schemeOf({ name: "lossless" }, database.shape, 1 / 10);
    const { result: publication, seconds } = await timed(() =>
      publish(scheme, database, (_, shape) => losslessCodec(shape)),
    );
    const { answers, fingerprint } = publication;
    const body = Buffer.from(answers[0]);
    const servers = [createServer(publication), fastify().get("/", (_, reply) => void reply.send(body))];
    try {
      const urls = await Promise.all(servers.map((server) => server.listen({ port: 0, host: "127.0.0.1" })));
      const connected = await timed(() => connect(urls[0]));
      growth.push({
        files,
        "publish s": seconds,
        "connect s": connected.seconds,
        "set-up MB": connected.result.setupBytes / 1e6,
      });
      if (growth.length === 1) continue;

      const paths = [`"/answers/${fingerprint.slice(0, 16)}/" .. math.random(0, ${answers.length - 1})`, `"/"`];
      const measured: number[][] = [[], []];
      for (let round = 0; round < (quick ? 1 : 4); round++) {
        for (const [i, url] of urls.entries()) {
          const script = join(out, "requests.lua");
          await writeFile(script, `request = function() return wrk.format("GET", ${paths[i]}) end`);
          measured[i].push(await load(url, script, quick ? 1 : 2));
        }
      }
      const [ours, bare] = measured.map(max);
      rates.push({ files, "requests/s": ours, "bare route's requests/s": bare, ratio: ours / bare });
    } finally {
      await Promise.all(servers.map((server) => server.close()));
    }
  }
  return {
    tables: [
      { title: `Lossless files of ${FILE_BYTES} bytes at leakage 1/10`, rows: growth },
      {
        title: "Random answers under wrk, against a bare route that sends one fixed answer (each one's best round)",
        rows: rates,
      },
    ],
  };
}
