import { join } from "node:path";
import { estimateInformation, jointFromSamples, normalize, range } from "@lwpir/infotheory";
import { runCli } from "../measure.ts";
import { people, peopleJoint, peopleRows, saved, vectors } from "./inputs.ts";

/** Something that lwpir does, at any size, by both routes. Preparing the input is not timed. */
export interface Feature {
  readonly name: string;
  /** What the size counts. */
  readonly unit: string;
  /** A small size and a large one. Ten times the large one is run too. */
  readonly sizes: readonly [number, number];
  /** The power of the size that its algorithm's time grows as. */
  readonly order: number;
  library(size: number): Promise<() => unknown>;
  /** The command line, given a scratch folder. */
  command(size: number, folder: string): Promise<string[]>;
}

/** Splits a command line at spaces, and keeps each inserted value whole. */
const line = (texts: TemplateStringsArray, ...values: (string | number)[]): string[] =>
  texts.flatMap((text, i) => [...text.split(" ").filter(Boolean), ...values.slice(i, i + 1).map(String)]);

const peopleFile = (folder: string, count: number, labels = 100): Promise<string> =>
  saved(folder, peopleRows(count, labels));
const zipf = (files: number): number[] => range(files).map((m) => 1 / (m + 1));
const curve = (points: number): number[] => range(points).map((i) => (i + 0.5) / points / 2);
const roles = { public: ["x"], private: "y" };
const ROWS = { unit: "rows", sizes: [1000, 200_000], order: 1 } as const;

const retrieval: Feature[] = [
  {
    name: "bound, Zipf prior",
    unit: "files",
    sizes: [100, 10_000],
    order: 1,
    async library(files) {
      const [{ tradeoff }, prior] = [await import("@lwpir/theory"), normalize(zipf(files))];
      return async () => (await tradeoff({ files, length: 64, prior })).rate({ leakage: 0.2, distortion: 0.3 });
    },
    async command(files, folder) {
      const prior = await saved(folder, { columns: ["weight"], rows: zipf(files).map((weight) => [weight]) });
      return line`bound --length 64 --leakage 0.2 --distortion 0.3 --prior ${prior}`;
    },
  },
  {
    name: "train, 3 bits",
    unit: "points",
    sizes: [1, 100],
    order: 1,
    async library(points) {
      const [{ bernoulliSource }, { trainCurve }] = await Promise.all([
        import("@lwpir/retrieval"),
        import("@lwpir/train"),
      ]);
      return () =>
        trainCurve(
          bernoulliSource(3, 1),
          curve(points).map((distortion) => ({ leakage: 0.4, distortion })),
        );
    },
    command: async (points) => line`train --files 3 --leakage 0.4 --distortion ${curve(points).join()}`,
  },
  {
    name: "design --source",
    unit: "bits a file",
    sizes: [2, 400],
    order: 1,
    async library(length) {
      const { designForSource } = await import("@lwpir/theory/codes");
      return () =>
        designForSource({
          source: { kind: "bernoulli", p: 0.5 },
          files: 16,
          length,
          leakage: 1 / 2,
          target: { distortion: 1 / 8 },
        });
    },
    command: async (length, folder) =>
      line`design --source bernoulli:0.5 --files 16 --length ${length} --leakage 1/2 --distortion 1/8 --out ${join(folder, "s.json")}`,
  },
  {
    name: "design --data, 200 steps",
    unit: "vectors",
    sizes: [200, 5000],
    order: 1,
    async library(count) {
      const [{ databaseOf }, { trainCodec }] = await Promise.all([
        import("@lwpir/retrieval/codec"),
        import("@lwpir/train/codec"),
      ]);
      const files = vectors(count).rows.map((row) => Float64Array.from(row));
      const part = (from: number, to?: number): ReturnType<typeof databaseOf> =>
        databaseOf({ kind: "vector", length: 32 }, files.slice(from, to));
      const held = Math.min(5000, count / 5);
      return () =>
        trainCodec(
          { train: part(held), validation: part(0, held) },
          { bucket: 4, target: { distortion: 0.05 }, steps: 200, seed: 0 },
        );
    },
    command: async (count, folder) =>
      line`design --data ${await saved(folder, vectors(count))} --leakage 1/4 --distortion 0.05 --steps 200 --out ${join(folder, "s.json")}`,
  },
  {
    name: "audit, lossless",
    unit: "files",
    sizes: [100, 10_000],
    order: 1,
    async library(count) {
      const { databaseOf, evaluateCodecScheme, losslessCodec, schemeOf } = await import("@lwpir/retrieval/codec");
      const database = databaseOf(
        { kind: "vector", length: 32 },
        vectors(count).rows.map((row) => Float64Array.from(row)),
      );
      return () =>
        evaluateCodecScheme(schemeOf({ name: "lossless" }, database.shape, 1 / 10), database, (_, shape) =>
          losslessCodec(shape),
        );
    },
    async command(count, folder) {
      const scheme = join(folder, "s.json");
      await runCli(
        line`design --data ${await saved(folder, vectors(100))} --leakage 1/10 --distortion 0 --out ${scheme}`,
      );
      return line`audit ${scheme} --data ${await saved(folder, vectors(count))}`;
    },
  },
];

const sanitising: Feature[] = [
  {
    name: "gap solve",
    unit: "public values",
    sizes: [10, 500],
    order: 1,
    async library(labels) {
      const [{ solveGap, tabulate }, data] = [await import("@lwpir/theory/gap"), peopleRows(100 * labels, labels)];
      return async () => solveGap(await tabulate(data, roles), 0.05);
    },
    command: async (labels, folder) =>
      line`gap solve ${await peopleFile(folder, 100 * labels, labels)} --public x --private y --categorical x --distortion 0.05`,
  },
  {
    name: "gap train, 200 steps",
    ...ROWS,
    async library(count) {
      const [{ tabulate }, { trainTables }] = await Promise.all([
        import("@lwpir/theory/gap"),
        import("@lwpir/train/gap"),
      ]);
      const data = peopleRows(count, 10);
      return async () => trainTables(await tabulate(data, roles), [0.1], { steps: 200 });
    },
    command: async (count, folder) =>
      line`gap train ${await peopleFile(folder, count, 10)} --public x --private y --categorical x --distortion 0.1 --steps 200`,
  },
  {
    name: "apply",
    ...ROWS,
    async library(count) {
      const [{ gapMechanism, solveGap, tabulate }, { sanitizer }] = await Promise.all([
        import("@lwpir/theory/gap"),
        import("@lwpir/infotheory/mechanism"),
      ]);
      const data = peopleRows(count, 10);
      const table = await tabulate(data, roles);
      const mechanism = gapMechanism(table, (await solveGap(table, 0.1)).privatizer);
      return () => sanitizer(mechanism)(data);
    },
    async command(count, folder) {
      const [data, mechanism] = [await peopleFile(folder, count, 10), join(folder, "m.json")];
      await runCli(line`gap solve ${data} --public x --private y --categorical x --distortion 0.1 --out ${mechanism}`);
      return line`apply ${mechanism} ${data} --out ${join(folder, "released.csv")}`;
    },
  },
];

const information: Feature[] = [
  {
    name: "measure",
    ...ROWS,
    async library(count) {
      const { x, y } = people(count, 100);
      return () => estimateInformation(x, y);
    },
    command: async (count, folder) => line`measure ${await peopleFile(folder, count)} --x x --y y`,
  },
  {
    name: "funnel solve",
    unit: "public values",
    sizes: [10, 100],
    order: 2,
    async library(labels) {
      const [{ privacyFunnel }, joint] = [await import("@lwpir/funnel"), peopleJoint(labels)];
      return () => privacyFunnel(joint, { public: "x", private: "y" }, Math.log2(labels) - 1);
    },
    command: async (labels, folder) =>
      line`funnel solve ${await peopleFile(folder, 100 * labels, labels)} --public x --private y --utility ${Math.log2(labels) - 1}`,
  },
  {
    name: "funnel bottleneck",
    unit: "values",
    sizes: [10, 150],
    order: 2,
    async library(labels) {
      const [{ bottleneckCurve }, joint] = [await import("@lwpir/funnel"), peopleJoint(labels)];
      return () => bottleneckCurve(joint, { input: "x", relevant: "y" });
    },
    command: async (labels, folder) =>
      line`funnel bottleneck ${await peopleFile(folder, 100 * labels, labels)} --input x --relevant y`,
  },
  {
    name: "funnel interact",
    unit: "public values",
    sizes: [8, 16],
    order: 2,
    async library(labels) {
      const [{ compareRounds }, { x, y, z, w }] = [await import("@lwpir/funnel"), people(100 * labels, labels)];
      const joint = jointFromSamples({ x1: x, y1: y, x2: z, y2: w });
      return () => compareRounds(joint, Math.log2(labels) - 1);
    },
    command: async (labels, folder) =>
      line`funnel interact ${await peopleFile(folder, 100 * labels, labels)} --public-a x --private-a y --public-b z --private-b w --utility ${Math.log2(labels) - 1}`,
  },
];

const differential: Feature[] = [
  {
    name: "dp mean",
    ...ROWS,
    async library(count) {
      const [{ privateMean }, { x }] = [await import("@lwpir/dp"), people(count, 100)];
      return () => privateMean(x, { bounds: [0, 100], epsilon: 1 });
    },
    command: async (count, folder) =>
      line`dp mean ${await peopleFile(folder, count)} --column x --bounds 0,100 --epsilon 1`,
  },
  {
    name: "ldp randomize",
    ...ROWS,
    async library(count) {
      const [{ createClient }, { x }] = [await import("@lwpir/dp"), people(count, 100)];
      return () => createClient({ domain: 100, epsilon: 1 }).randomizeAll(x);
    },
    command: async (count, folder) =>
      line`ldp randomize ${await peopleFile(folder, count)} --column x --domain 100 --epsilon 1 --out ${join(folder, "r.jsonl")}`,
  },
  {
    name: "ldp estimate",
    unit: "items",
    sizes: [100, 100_000],
    order: 1,
    async library(domain) {
      const [{ createAggregator, createClient }, settings] = [
        await import("@lwpir/dp"),
        { domain, epsilon: 1, mechanism: "hadamard" } as const,
      ];
      const reports = createClient(settings).randomizeAll(people(100_000, 100).x);
      return () => {
        const aggregator = createAggregator(settings);
        aggregator.add(reports);
        return aggregator.estimate();
      };
    },
    async command(domain, folder) {
      const reports = join(folder, "r.jsonl");
      await runCli(
        line`ldp randomize ${await peopleFile(folder, 100_000)} --column x --domain ${domain} --epsilon 1 --mechanism hadamard --out ${reports}`,
      );
      return line`ldp estimate ${reports}`;
    },
  },
];

/** Every feature that takes an input of any size. The `serving` suite times `serve` and `get`. */
export const FEATURES: readonly Feature[] = [...retrieval, ...sanitising, ...information, ...differential];
