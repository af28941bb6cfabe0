import { sum } from "@lwpir/infotheory";
import type { ProgressListener } from "./game.ts";

/** One part of a longer job. `work` is its rough cost, relative to the other parts. */
export interface Stage<T> {
  readonly work: number;
  run(report: ProgressListener): Promise<T>;
}

/** Runs stages in order, reports their progress as one rising fraction, and returns their results. */
export async function inStages<T>(stages: readonly Stage<T>[], onProgress?: ProgressListener): Promise<T[]> {
  const total = sum(stages.map(({ work }) => work));
  const results: T[] = [];
  let done = 0;
  for (const { work, run } of stages) {
    results.push(await run((fraction) => onProgress?.((done + fraction * work) / total)));
    done += work;
  }
  return results;
}
