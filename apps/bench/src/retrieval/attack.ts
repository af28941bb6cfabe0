import { argmax, normalize, range, seededRandom, weightedSampler } from "@lwpir/infotheory";
import { connect } from "@lwpir/retrieval/client";
import { databaseOf, packFiles, planFor, schemeOf, unpackFiles, type Codec } from "@lwpir/retrieval/codec";
import { createServer, publish } from "@lwpir/retrieval/http";
import type { Context, Outcome, ResultTable } from "../suite.ts";

const [FILES, BUDGET, MOST_REPEATS] = [1000, 1 / 10, 5];

/** Files go as they are: only the queries matter here. */
const plain: Codec = {
  encode: (buckets) =>
    buckets.map(({ files }) => packFiles(files as Uint8Array[])).map((bytes) => ({ bytes, bits: 8 * bytes.length })),
  decode: unpackFiles,
};

/** Users draw a file from the prior and fetch it up to five times. The attacker knows which requests are whose. */
async function attack(prior: string, weights: number[], requests: number): Promise<ResultTable["rows"][number]> {
  const database = databaseOf(
    { kind: "bytes" },
    weights.map((_, file) => Buffer.from(String(file))),
  );
  const scheme = schemeOf({ name: "plain" }, database.shape, BUDGET);
  const server = createServer(await publish(scheme, database, () => plain, { prior: { weights } }));
  const log: string[] = [];
  server.addHook("onRequest", async ({ url }) => void log.push(url));
  const plan = planFor(scheme, FILES, normalize(weights));
  const [random, draw] = [seededRandom(1), weightedSampler(weights)];
  let [users, right, sent] = [0, 0, 0];
  try {
    const client = await connect(await server.listen({ port: 0, host: "127.0.0.1" }), { open: () => plain });
    for (; sent < requests; users++) {
      const wanted = draw(random);
      log.length = 0;
      for (let left = 1 + random.below(MOST_REPEATS); left > 0 && sent < requests; left--, sent++)
        await client.get(wanted);
      // The posterior is the prior on the files that every one of the user's queries covers.
      const covered = log.map((url) => plan.query(Number(url.split("/").at(-1))).indices);
      const suspects = covered.reduce((a, b) => a.filter((file) => b.includes(file)));
      right += Number(suspects[argmax(suspects.map((file) => weights[file]))] === wanted);
    }
    const standardError = Math.sqrt((BUDGET * (1 - BUDGET)) / users);
    return {
      prior,
      requests,
      users,
      "guessed right": right / users,
      "standard error": standardError,
      predicted: client.leakage.guess,
      budget: BUDGET,
    };
  } finally {
    await server.close();
  }
}

/** Runs the maximum a posteriori attack under a uniform and a Zipf prior. */
export async function runAttack({ quick }: Context): Promise<Outcome> {
  const requests = quick ? 2000 : 100_000;
  const zipf = range(FILES).map((rank) => Math.round(1e6 / (rank + 1) ** 0.8));
  const rows = [
    await attack(
      "uniform",
      zipf.map(() => 1),
      requests,
    ),
    await attack("Zipf 0.8", zipf, requests),
  ];
  return { tables: [{ title: `A MAP attacker on the server's log, repeats included (${FILES} files)`, rows }] };
}
