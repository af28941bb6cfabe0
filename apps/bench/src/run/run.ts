import { fork } from "node:child_process";
import { once } from "node:events";
import { existsSync } from "node:fs";
import { mkdir, mkdtemp, readFile, rm } from "node:fs/promises";
import { availableParallelism, cpus, platform, tmpdir, totalmem } from "node:os";
import { join } from "node:path";
import { plotSvg } from "@lwpir/io/plot";
import { writeFileAtomic } from "@lwpir/io/write";
import { isNativeBuilt } from "@lwpir/models";
import { timed } from "../measure.ts";
import { shown, writeRows } from "../rows.ts";
import type { Context, Outcome, Suite } from "../suite.ts";
import { selectSuites, suites } from "../suites.ts";
import { readRecord, recordPath, type SuiteRecord } from "./record.ts";
import { reportHtml } from "./report.ts";

const hardware = (): string =>
  `${availableParallelism()} cores of ${cpus()[0]?.model.trim()}, ${Math.round(totalmem() / 2 ** 30)} GB, ${platform()}, Node ${process.versions.node}`;

async function outcomeOf({ name }: Suite, { quick, data }: Context): Promise<SuiteRecord["outcome"]> {
  const scratch = await mkdtemp(join(tmpdir(), "lwpir-bench-"));
  const child = fork(new URL("child.js", import.meta.url), [name, JSON.stringify({ quick, data, out: scratch })]);
  let outcome: Outcome | undefined;
  child.on("message", (message) => (outcome = message as Outcome));
  const [status, signal] = await once(child, "close");
  await rm(scratch, { recursive: true });
  return outcome ?? { failed: `The suite's process ended with ${signal ?? `status ${status}`}.` };
}

async function runSuite(suite: Suite, context: Context): Promise<void> {
  const { name, about } = suite;
  const { out, quick } = context;
  const { result: outcome, seconds } = await timed(() => outcomeOf(suite, context));
  console.log(`\n${name}: ${about} (${seconds.toFixed(1)} s)`);
  if ("skipped" in outcome) console.log(`Skipped. ${outcome.skipped}`);
  else if ("failed" in outcome) console.log(`Failed. ${outcome.failed}`);
  else {
    for (const [i, { title, rows }] of outcome.tables.entries()) {
      await writeRows(join(out, `${name}-${i + 1}.csv`), rows);
      console.log(title);
      console.table(
        rows.map((row) => Object.fromEntries(Object.entries(row).map(([key, cell]) => [key, shown(cell ?? "")]))),
      );
    }
    for (const [file, chart] of Object.entries(outcome.charts ?? {}))
      await writeFileAtomic(join(out, `${file}.svg`), plotSvg(chart));
  }
  const backend = process.env.LWPIR_BACKEND || (isNativeBuilt() ? "native" : "wasm");
  const record: SuiteRecord = {
    name,
    about,
    quick,
    date: new Date().toISOString(),
    seconds,
    hardware: hardware(),
    backend,
    outcome,
  };
  await writeFileAtomic(recordPath(out, name), JSON.stringify(record));
}

/** The suites that an interrupted run of the same request did not finish, or else all that are chosen. */
async function stillToRun(chosen: readonly Suite[], context: Context, marker: string): Promise<Suite[]> {
  const request = JSON.stringify([chosen.map(({ name }) => name), context]);
  const earlier = existsSync(marker) ? JSON.parse(await readFile(marker, "utf8")) : undefined;
  if (earlier?.request !== request) {
    await writeFileAtomic(marker, JSON.stringify({ request, started: new Date().toISOString() }));
    return [...chosen];
  }
  const records = await Promise.all(chosen.map(({ name }) => readRecord(context.out, name)));
  const isDone = (record?: SuiteRecord): boolean =>
    !!record && record.date >= earlier.started && !("failed" in record.outcome);
  const pending = chosen.filter((_, i) => !isDone(records[i]));
  console.log(`Resuming: ${chosen.length - pending.length} of ${chosen.length} suites are done.`);
  return pending;
}

/** Runs suites and writes their results. The report covers every suite that has a record in the folder. */
export async function runSuites(names: readonly string[], context: Context): Promise<void> {
  const chosen = selectSuites(names);
  const { out } = context;
  await mkdir(out, { recursive: true });
  const marker = join(out, ".unfinished");
  const pending = await stillToRun(chosen, context, marker);

  // Suites that time nothing share the cores. The rest get the machine to themselves.
  const untimed = pending.filter((suite) => suite.untimed);
  const lane = async (): Promise<void> => {
    for (let suite = untimed.shift(); suite; suite = untimed.shift()) await runSuite(suite, context);
  };
  await Promise.all(Array.from({ length: availableParallelism() }, lane));
  for (const suite of pending.filter((suite) => !suite.untimed)) await runSuite(suite, context);

  const records = (await Promise.all(suites.map(({ name }) => readRecord(out, name)))).filter((record) => !!record);
  await writeFileAtomic(join(out, "report.html"), reportHtml(records));
  await rm(marker);
  const named = (status: string): string[] =>
    records
      .filter(({ name, outcome }) => status in outcome && chosen.some((suite) => suite.name === name))
      .map(({ name }) => name);
  const [skipped, failed] = [named("skipped"), named("failed")];
  console.log(`\nWrote ${join(out, "report.html")}.${skipped.length > 0 ? ` Skipped: ${skipped.join(", ")}.` : ""}`);
  if (failed.length > 0) throw new Error(`these suites failed: ${failed.join(", ")}`);
}
