import { distribution } from "@lwpir/infotheory";
import { empiricalSource, evaluate, priorOver, queryChannel, sourceOf, type TableScheme } from "@lwpir/retrieval";
import { parseScheme } from "@lwpir/retrieval/file";
import { readStored } from "../files.ts";
import { print, table } from "../output.ts";
import type { CodecAuditOptions } from "../retrieval/audit.ts";
import { plotRates, provenSeries, spaced } from "./curves.ts";
import { readFilePrior } from "./prior.ts";
import { reportTable } from "./report.ts";
import { describeSamples, readSamples, type DataOptions } from "./samples.ts";

interface Options extends CodecAuditOptions, DataOptions {
  readonly tables?: boolean;
  readonly plot?: string;
}

function queryTable(scheme: TableScheme): string {
  const { rows } = queryChannel(scheme);
  return table([
    ["query", ...rows.map((_, m) => `P(q|${m})`), "reconstruction of databases 0, 1, …"],
    ...scheme.reconstruction.map((estimates, q) => [q, ...rows.map((row) => row[q]), estimates.join(" ")]),
  ]);
}

async function auditTableScheme(scheme: TableScheme, options: Options): Promise<void> {
  if (options.sheet !== undefined) throw new RangeError("--sheet needs a scheme for pictures");
  const { files, length, code } = scheme;
  const samples = await readSamples(options);
  const source = samples ? empiricalSource(files, length, samples) : sourceOf(scheme);
  const naming = length === 1 && samples?.columns === files ? "columns" : "unknown";
  const prior = priorOver(files, (await readFilePrior(options, naming)) ?? distribution(scheme.prior));
  const report = evaluate(scheme, { source, prior });

  if (options.plot !== undefined) {
    const { hasExactOptimum, tradeoff } = await import("@lwpir/theory");
    const problem = { files, length, code, prior, source: { kind: "database", databases: source.databases } } as const;
    const leakage = Math.min(1, report.leakage.guess);
    await plotRates(options.plot, "The scheme, and the optimum at its leakage where that is known", [
      ...(hasExactOptimum(source) ? provenSeries(await tradeoff(problem), leakage, spaced([0, 1 / 2], 121)) : []),
      { name: "this scheme", kind: "dots", points: [[report.distortion, report.rate]] },
    ]);
  }
  const tables = options.tables && {
    queryChannel: queryChannel(scheme).rows.map((row) => [...row]),
    reconstruction: scheme.reconstruction,
  };
  print(
    options,
    { ...report, code, ...samples?.counts, ...tables },
    `Exact figures on ${samples ? describeSamples(options, samples) : "the source that the scheme was made for"}.`,
    reportTable(scheme, report),
    options.tables && queryTable(scheme),
  );
}

/** Runs `audit`. */
export async function audit(path: string, options: Options): Promise<void> {
  const scheme = await readStored(path, parseScheme);
  if (scheme.kind === "table") return auditTableScheme(scheme, options);
  const misplaced = (["tables", "plot", "columns"] as const).find((name) => options[name] !== undefined);
  if (misplaced) throw new RangeError(`--${misplaced} is for schemes from train or bound, but ${path} is from design`);
  return (await import("../retrieval/audit.ts")).auditCodecScheme(scheme, options);
}
