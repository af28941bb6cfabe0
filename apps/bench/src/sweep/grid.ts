import { readFile } from "node:fs/promises";
import * as z from "zod";
import { TASKS, type Job } from "./tasks.ts";

const MAX_JOBS = 100_000;

const value = z.union([z.number(), z.string()]);
const fileSchema = z.strictObject({
  task: z.enum(Object.keys(TASKS) as Job["task"][]),
  grid: z.record(z.string(), z.union([value.transform((one) => [one]), z.array(value).min(1)])),
});

/** JSON has no fractions, so "1/3" stands for one. */
function asNumber(setting: string | number): string | number {
  const [, top, bottom] = /^(\d+)\/(\d+)$/.exec(String(setting)) ?? [];
  return top ? Number(top) / Number(bottom) : setting;
}

function jobsOf({ task, grid }: z.infer<typeof fileSchema>): Job[] {
  const axes = Object.entries(grid).map(([name, values]) =>
    [...new Set(values.map(asNumber))].map((each) => [name, each]),
  );
  const count = axes.reduce((product, axis) => product * axis.length, 1);
  if (count > MAX_JOBS) throw new RangeError(`the grid has ${count} points, but may have at most ${MAX_JOBS}`);
  const points = axes.reduce<(typeof axes)[number][]>(
    (heads, axis) => heads.flatMap((head) => axis.map((entry) => [...head, entry])),
    [[]],
  );
  return points.map((point) => ({ task, settings: TASKS[task].settings.parse(Object.fromEntries(point)) }));
}

/** Every job of a sweep file, with the last setting changing fastest. */
export async function readJobs(path: string): Promise<Job[]> {
  try {
    return jobsOf(fileSchema.parse(JSON.parse(new TextDecoder().decode(await readFile(path)))));
  } catch (cause) {
    const [issue] = cause instanceof z.ZodError ? cause.issues : [];
    const reason = issue ? [issue.path.join("."), issue.message].filter(Boolean).join(": ") : (cause as Error).message;
    throw new Error(`cannot read ${path}: ${reason}`, { cause });
  }
}
