import { readFileSync } from "node:fs";
import { hash } from "node:crypto";
import { once } from "node:events";
import { createServer as createHttpServer, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import { afterAll, beforeEach, expect, test } from "@jest/globals";
import { range } from "@lwpir/infotheory";
import { databaseOf, losslessCodec, schemeOf, type CodecScheme } from "../codec/index.ts";
import { createServer, publish, staticFiles, type PublishOptions } from "../http/index.ts";
import { connect } from "./index.ts";

const shape = { kind: "bytes" } as const;
const names = range(12).map((i) => `notes/${i}é.txt`);
const textOf = (i: number, edition = "") => `${edition}file ${i} `.repeat(i);
const text = ({ file }: { file: unknown }) => Buffer.from(file as Uint8Array).toString();
const quarter = schemeOf({ name: "lossless" }, shape, 1 / 4);

function publication(
  scheme: CodecScheme = quarter,
  { edition = "", ...options }: PublishOptions & { edition?: string } = {},
) {
  const files = range(12).map((i) => Buffer.from(textOf(i, edition)));
  return publish(scheme, databaseOf(shape, files, names), () => losslessCodec(shape), options);
}

// A static host whose files and manners each test can change.
let site: Map<string, Uint8Array>;
let log: string[];
let sendAnswer: (response: ServerResponse, bytes: Uint8Array) => void;
const host = createHttpServer((request, response) => {
  const path = request.url!.replace("/db/", "");
  log.push(path);
  const bytes = site.get(path);
  if (bytes && path.startsWith("answers")) sendAnswer(response, bytes);
  else response.writeHead(bytes ? 200 : 404).end(bytes);
}).listen(0, "127.0.0.1");
await once(host, "listening");
const url = `http://127.0.0.1:${(host.address() as AddressInfo).port}/db`;
const queries = () => log.filter((path) => path.startsWith("answers"));

beforeEach(async () => {
  site = new Map(staticFiles(await publication()));
  log = [];
  sendAnswer = (response, bytes) => response.end(bytes);
});
afterAll(() => void host.close().closeAllConnections());

const read = (path: string) => JSON.parse(Buffer.from(site.get(path)!).toString());
const editManifest = (change: object) =>
  site.set("manifest.json", Buffer.from(JSON.stringify({ ...read("manifest.json"), ...change })));

/** Changes the catalog, and keeps the manifest's hash of it right. */
function editCatalog(change: object) {
  const bytes = Buffer.from(JSON.stringify({ ...read(`documents/${read("manifest.json").catalog}.json`), ...change }));
  site.set(`documents/${hash("sha256", bytes)}.json`, bytes);
  editManifest({ catalog: hash("sha256", bytes) });
}

test("the server gives every file by name and by index, with cache headers", async () => {
  const server = createServer(await publication());
  try {
    const address = await server.listen({ host: "127.0.0.1", port: 0 });
    const client = await connect(address);
    expect(client.leakage.worstGuess).toBe(1 / 4);
    for (const [i, name] of names.entries()) {
      for (const key of [i, String(i), name.normalize("NFD")]) expect(text(await client.get(key))).toBe(textOf(i));
    }
    const answers = `/answers/${client.fingerprint.slice(0, 16)}`;
    expect((await server.inject(`${answers}/2`)).headers["cache-control"]).toContain("immutable");
    expect((await server.inject("/manifest.json")).headers).toMatchObject({ "cache-control": "no-cache" });
    expect((await server.inject("/manifest.json")).headers).not.toHaveProperty("access-control-allow-origin");
    for (const query of ["3", "-1", "length"])
      expect((await server.inject(`${answers}/${query}`)).statusCode).toBe(404);
  } finally {
    await server.close();
  }
});

test("the requests are the same for every file of a bucket, and differ from another's only in the last", async () => {
  const logs: string[][] = [];
  for (const name of names) {
    log = [];
    await (await connect(url)).get(name);
    logs.push(log);
  }
  expect(logs.map((log) => log.at(-1)!.at(-1)).join("")).toBe("000011112222");
  expect(new Set(logs.map((log) => log.join().slice(0, -1))).size).toBe(1);
});

test("a cache saves all but the manifest and the answer, and a damaged entry is fetched again", async () => {
  const cache = new Map<string, Uint8Array>();
  const { fingerprint } = await connect(url, { cache });
  log = [];
  expect((await connect(url, { cache })).setupBytes).toBe(site.get("manifest.json")!.length);
  expect(log).toEqual(["manifest.json"]);
  cache.set(fingerprint, Uint8Array.of(1));
  expect(text(await (await connect(url, { cache })).get(5))).toBe(textOf(5));
});

test("where a scheme is random, a client repeats its own choice, and clients differ", async () => {
  site = new Map(
    staticFiles(await publication({ ...schemeOf({ name: "lossless" }, shape, 1 / 5, { average: true }), files: 12 })),
  );
  const cache = new Map<string, Uint8Array>();
  for (let i = 0; i < 8; i++) expect(text(await (await connect(url, { cache })).get(7))).toBe(textOf(7));
  expect(new Set(queries()).size).toBe(1);
  for (let i = 0; i < 15; i++) expect(text(await (await connect(url)).get(7))).toBe(textOf(7));
  expect(new Set(queries()).size).toBeGreaterThan(1);
});

test("leakage above the limit is refused before any query", async () => {
  await expect(connect(url, { maxLeakage: 0.2 })).rejects.toThrow("can leak 0.25, which exceeds the limit of 0.2");
  const prior = { weights: [9, ...Array(11).fill(1)] };
  await expect(connect(url, { prior })).rejects.toThrow("can leak 0.75");
  site = new Map(staticFiles(await publication(schemeOf({ name: "lossless" }, shape, 1))));
  await expect(connect(url)).rejects.toThrow("exceeds the limit of 0.5");
  expect(queries()).toEqual([]);

  site = new Map(staticFiles(await publication(schemeOf({ name: "lossless" }, shape, 1 / 2), { prior })));
  expect(text(await (await connect(url, { prior })).get(11))).toBe(textOf(11));
});

const share = { weight: 1, codec: 0 };
test.each<[string, () => unknown, RegExp]>([
  ["a lower claim", () => editManifest({ leakage: { guess: 0.1, worstGuess: 0.1 } }), /understates.*claims 0.1.*0.25/],
  ["smaller buckets", () => editCatalog({ layouts: [{ ...share, kind: "runs", size: 3 }] }), /understates/],
  [
    "one lone file that the prior calls unwanted",
    () =>
      editCatalog({
        prior: [...Array(11).fill(1), 0],
        layouts: [{ ...share, kind: "groups", bucketOf: [...Array(11).fill(0), 1] }],
      }),
    /understates.*leak 1$/,
  ],
  ["a repeated name", () => editCatalog({ names: names.with(3, names[9]) }), /two files are named/],
  ["a name with ../", () => editCatalog({ names: names.with(3, "../x") }), /not a valid name/],
  ["too few names", () => editCatalog({ names: ["a"] }), /1 names for 12 files/],
  [
    "a missing codec",
    () => editCatalog({ layouts: [{ weight: 1, codec: 1, kind: "runs", size: 4 }] }),
    /missing codec/,
  ],
  [
    "endless buckets",
    () => editCatalog({ names: undefined, files: 1e6, layouts: [{ ...share, kind: "windows", size: 999_999 }] }),
    /limit is/,
  ],
  ["a path for a hash", () => editManifest({ catalog: "../../x" }), /manifest is not valid at catalog/],
  ["a newer version", () => editManifest({ version: 2 }), /version 2.*upgrade/],
  ["a cut-off manifest", () => site.set("manifest.json", site.get("manifest.json")!.subarray(0, 40)), /cut off/],
  ["a huge manifest", () => site.set("manifest.json", new Uint8Array(1e5)), /longer than the limit/],
  [
    "a swapped catalog",
    () => site.set(`documents/${read("manifest.json").catalog}.json`, Buffer.from("{}")),
    /its hash/,
  ],
  ["no manifest", () => site.clear(), /404, so no database is published there/],
])("a server with %s is refused", async (_, change, message) => {
  change();
  await expect(connect(url, { maxLeakage: 1 })).rejects.toThrow(message);
});

test.each<[string, typeof sendAnswer, RegExp]>([
  ["is cut off", (response, bytes) => response.end(bytes.subarray(0, -1)), /does not match the catalog/],
  ["is corrupt", (response, bytes) => response.end(bytes.with(3, bytes[3] ^ 1)), /does not match the catalog/],
  [
    "ends with the server's death",
    (response, bytes) =>
      response.writeHead(200, { "content-length": bytes.length }).write(bytes.subarray(0, 5), () => response.destroy()),
    /the answer did not arrive whole/,
  ],
  ["never comes", () => {}, /cannot fetch the answer.*timed out/],
  ["stalls", (response) => response.write("x"), /did not arrive whole.*timed out/],
  ["is a redirect", (response) => response.writeHead(302, { location: "/db/manifest.json" }).end(), /redirect/],
])("an answer that %s is an error, and is not asked for again", async (_, send, message) => {
  sendAnswer = send;
  await expect((await connect(url, { timeout: 1.5 })).get(6)).rejects.toThrow(message);
  expect(queries()).toHaveLength(1);
});

test("a changed database is noticed, between manifest and answer or by a pin", async () => {
  const client = await connect(url);
  await connect(url, { pin: client.fingerprint });
  site = new Map(staticFiles(await publication(quarter, { edition: "new " })));
  await expect(client.get(6)).rejects.toThrow("the database has changed");
  await expect(connect(url, { pin: client.fingerprint })).rejects.toThrow("not the pinned");
});

test("a file that is not listed costs one query, like any other; a name with ../ costs none", async () => {
  const client = await connect(url);
  await expect(client.get("../secret")).rejects.toThrow("not a valid name");
  expect(queries()).toHaveLength(0);
  await expect(client.get("other.txt")).rejects.toThrow('no file "other.txt"');
  await expect(client.get(12)).rejects.toThrow("index from 0 to 11");
  expect(queries()).toHaveLength(2);
});

test("a site exported in version 1 still opens", async () => {
  const stored: Record<string, string> = JSON.parse(readFileSync(new URL("site-v1.json", import.meta.url), "utf8"));
  site = new Map(Object.entries(stored).map(([path, bytes]) => [path, Buffer.from(bytes, "latin1")]));
  expect(text(await (await connect(url)).get("c"))).toBe("three");
});
