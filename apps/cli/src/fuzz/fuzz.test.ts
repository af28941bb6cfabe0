// Every reader meets damaged files, and what it accepts is then used as the commands use it.
import { hash } from "node:crypto";
import { writeFileSync } from "node:fs";
import { afterEach, jest, test } from "@jest/globals";
import { createAggregator, decodeReports, restoreAggregator, restoreBudget } from "@lwpir/dp";
import { range, seededRandom, type Random } from "@lwpir/infotheory";
import { columnsRead, parseMechanism, sanitizer } from "@lwpir/infotheory/mechanism";
import { encodeNpy, readDatabase } from "@lwpir/io/files";
import { bitColumn, categoryColumn, numberColumn, readMatrix, readPrior, readTable } from "@lwpir/io/table";
import { loadBackend } from "@lwpir/models";
import { forwardPass } from "@lwpir/models/gap";
import { answer, evaluate, query, reconstruct } from "@lwpir/retrieval";
import { connect } from "@lwpir/retrieval/client";
import { databaseOf, evaluateCodecScheme, filesOf, type CodecSpec, type Shape } from "@lwpir/retrieval/codec";
import { parseScheme } from "@lwpir/retrieval/file";
import { openCodec } from "../retrieval/codecs.ts";
import { sandbox } from "../testing.ts";
import { damageBytes, damageField, damageJson, fixture, fuzz, pick } from "./testing.ts";

const { path } = sandbox();
const random = seededRandom(2);
const damaged =
  (...texts: string[]) =>
  (random: Random) =>
    damageJson(pick(texts, random), random);
const save = (name: string, bytes: Uint8Array) => (writeFileSync(path(name), bytes), path(name));

await loadBackend("wasm");
afterEach(() => void jest.restoreAllMocks());

const codecScheme = fixture("models/src/codec/scheme-v1.json");
const vectors = databaseOf(
  { kind: "vector", length: 3 },
  range(4).map((i) => Float64Array.of(i, -1, 0.5)),
);

test.each([
  ["table", fixture("retrieval/fixtures/table-v1.json")],
  ["codec", codecScheme],
])("%s schemes", (_, original) =>
  fuzz(damaged(original), async (text) => {
    const scheme = parseScheme(text);
    if (scheme.kind === "codec") return evaluateCodecScheme(scheme, vectors, openCodec);
    const asked = query(scheme, 1, random);
    return [evaluate(scheme), reconstruct(scheme, asked, answer(scheme, asked, 2), 1)];
  }),
);

test.each([
  ["table", fixture("infotheory/src/mechanism/table-v1.json")],
  ["network", fixture("models/src/gap/network-v1.json")],
])("%s mechanisms", (_, original) =>
  fuzz(damaged(original), (text) => {
    const mechanism = parseMechanism(text);
    const data = { columns: ["age", "job", "sex"], rows: [[25, "nurse", "F"]] };
    return [columnsRead(mechanism), sanitizer(mechanism, { forward: forwardPass, random })(data)];
  }),
);

const reportLines = fixture("dp/src/local/reports-v1.jsonl").trim().split("\n");

function aggregate(line: string) {
  const reports = decodeReports(line);
  const aggregator = createAggregator(reports.parameters);
  aggregator.add(reports);
  return aggregator;
}

test("reports", () => fuzz(damaged(...reportLines), (line) => aggregate(line).estimate()));

test("aggregates", () =>
  fuzz(damaged(...reportLines.map((line) => aggregate(line).serialize())), (text) =>
    restoreAggregator(text).estimate(),
  ));

test("budgets", () =>
  fuzz(damaged(fixture("dp/src/central/budget-v1.json")), (text) => {
    const budget = restoreBudget(text);
    budget.spend(budget.remaining() / 2);
  }));

test("manifests, catalogs and decoders, with hashes that match", () => {
  const site: Record<string, string> = JSON.parse(fixture("retrieval/src/client/site-v1.json"));
  const manifest = site["manifest.json"];
  const catalogHash = JSON.parse(manifest).catalog;
  const catalog = site[`documents/${catalogHash}.json`];
  const decoderHash = JSON.parse(catalog).decoder;
  const originals = [manifest, catalog, site[`documents/${decoderHash}.json`]];
  return fuzz(
    (random) => {
      const victim = pick(originals, random);
      return originals.map((text) => (text === victim ? damageJson(text, random) : text));
    },
    async ([manifest, catalog, decoder]) => {
      catalog = catalog.replace(decoderHash, hash("sha256", decoder));
      const replies = [manifest.replace(catalogHash, hash("sha256", catalog)), catalog, decoder];
      jest.spyOn(globalThis, "fetch").mockImplementation(async (url) => {
        const answer = site[`answers/${catalogHash.slice(0, 16)}/${String(url).at(-1)}`] ?? "";
        return new Response(replies.shift() ?? Buffer.from(answer, "latin1"));
      });
      await (await connect("http://127.0.0.1", { maxLeakage: 1 })).get(2);
    },
  );
});

const answers: { spec: CodecSpec; shape: Shape; answer: string }[] = JSON.parse(
  fixture("retrieval/fixtures/quantizers-v1.json"),
);
for (const spec of [JSON.parse(codecScheme).codecs[0], { name: "lossless" }]) {
  const { shape } = vectors;
  const [{ bytes }] = await (
    await openCodec(spec, shape)
  ).encode([{ indices: [0, 1], files: filesOf(vectors).slice(2) }]);
  answers.push({ spec, shape, answer: Buffer.from(bytes).toString("base64") });
}

test.each(answers)("$spec.name decoders and answers", ({ spec, shape, answer }) => {
  const bytes = Buffer.from(answer, "base64");
  return fuzz(
    (random) =>
      spec.decoder && random.below(2)
        ? { decoder: damageField(spec.decoder, random), bytes }
        : { decoder: spec.decoder, bytes: damageBytes(bytes, random) },
    async ({ decoder, bytes }) => (await openCodec({ name: spec.name, decoder }, shape)).decode(bytes, [0, 1]),
  );
});

test.each([
  ["a.idx", Uint8Array.of(0, 0, 8, 3, 0, 0, 0, 2, 0, 0, 0, 2, 0, 0, 0, 3, ...range(12))],
  ["a.npy", encodeNpy(Float32Array.from(range(12)), [2, 2, 3])],
])("arrays in %s", (name, original) =>
  fuzz(
    (random) => damageBytes(original, random),
    async (bytes) => filesOf(await readDatabase(save(name, bytes))),
  ),
);

test("tables", () =>
  fuzz(
    (random) =>
      damageBytes('People\n\ntown;height;smoker\r\n"Bodø; N";1,5;yes\r\n?;-2,25;0\r\nOslo;1.234;\r\n', random),
    async (bytes) => {
      const table = await readTable(save("a.csv", bytes), ["town", "height", "smoker"]);
      return [categoryColumn(table, "town", new Map()), numberColumn(table, "height"), bitColumn(table, "smoker")];
    },
  ));

test.each([
  ["matrices", readMatrix, ",0,1,2\na,1.5,2e3,0\nb,-1,0.25,1\n"],
  ["priors", readPrior, "file,weight\na,1/3\nb,0.5\nc,2\n"],
])("%s", (_, read, original) =>
  fuzz(
    (random) => damageBytes(original, random),
    (bytes) => read(save("a.csv", bytes)),
  ),
);
