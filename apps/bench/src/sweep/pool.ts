import { Piscina } from "piscina";
import type { Cells, Job } from "./tasks.ts";

/** Somewhere that jobs run. */
export interface Runner {
  run(job: Job, id: string): Promise<Cells>;
  close(): Promise<void>;
}

/** How often a job is started before its failure is believed: its thread or machine may simply have died. */
export const ATTEMPTS = 3;

/** Runs jobs on this machine's threads. */
export function threadPool(threads: number): Runner {
  const pool = new Piscina<Job, Cells>({
    filename: new URL("tasks.js", import.meta.url).href,
    minThreads: threads,
    maxThreads: threads,
  });
  async function attempt(job: Job, left: number): Promise<Cells> {
    try {
      return await pool.run(job);
    } catch (error) {
      if (left === 1) throw error;
      return attempt(job, left - 1);
    }
  }
  return { run: (job) => attempt(job, ATTEMPTS), close: () => pool.destroy() };
}
