import { createHash } from "node:crypto";
import { existsSync } from "node:fs";
import { mkdir, readFile } from "node:fs/promises";
import { hostname } from "node:os";
import { join, resolve } from "node:path";
import { writeFileAtomic } from "@lwpir/io/write";
import { writeRows } from "../rows.ts";
import { readJobs } from "./grid.ts";
import { threadPool } from "./pool.ts";
import type { Cells, Job } from "./tasks.ts";

/** The most jobs that are handed out and not yet back. */
const WINDOW = 1024;

const digest = (...parts: unknown[]): string =>
  createHash("sha256").update(JSON.stringify(parts)).digest("hex").slice(0, 32);

/** Runs the jobs of a sweep file that `out` has no result for, saving each as it finishes, and then writes the table. */
export async function sweep(
  file: string,
  { out, workers, queue }: { out: string; workers: number; queue?: string },
): Promise<void> {
  const jobs = await readJobs(file);
  const pathOf = (job: Job): string => join(out, "jobs", `${digest(job)}.json`);
  const pending = jobs.filter((job) => !existsSync(pathOf(job)));
  let done = jobs.length - pending.length;
  console.log(`${done} of ${jobs.length} jobs are done already.`);

  if (pending.length > 0) {
    const runner = queue
      ? await (await import("./queue.ts")).queueRunner(queue)
      : threadPool(Math.min(workers, pending.length));
    await mkdir(join(out, "jobs"), { recursive: true });
    const remaining = pending.values();
    async function lane(): Promise<void> {
      for (const job of remaining) {
        // Two sweeps that share a queue must not collect each other's jobs.
        const result = await runner.run(job, `job-${digest(hostname(), resolve(out), job)}`);
        await writeFileAtomic(pathOf(job), JSON.stringify(result));
        console.log(`${++done} of ${jobs.length}: ${JSON.stringify(job.settings)}`);
      }
    }
    await Promise.all(pending.slice(0, WINDOW).map(lane)).finally(() => runner.close());
  }

  const rows: Cells[] = [];
  for (const job of jobs) rows.push({ ...job.settings, ...JSON.parse(await readFile(pathOf(job), "utf8")) });
  await writeFileAtomic(join(out, "results.json"), JSON.stringify(rows));
  await writeRows(join(out, "results.csv"), rows);
  const refused = rows.filter((row) => "refused" in row).length;
  console.log(
    `Wrote ${join(out, "results.csv")} and results.json.${refused > 0 ? ` ${refused} jobs were refused: see that column.` : ""}`,
  );
}
