import { Presets, SingleBar } from "cli-progress";

/** Runs `work` under a progress bar, which shows on standard error if that is a terminal. `report` takes 0 to 1. */
export async function withProgress<T>(
  label: string,
  work: (report: (fraction: number) => void) => T | Promise<T>,
): Promise<T> {
  const format = `${label} {bar} {percentage}%`;
  const bar = new SingleBar({ format, clearOnComplete: true, linewrap: true }, Presets.shades_classic);
  bar.start(1, 0);
  try {
    return await work((fraction) => bar.update(fraction));
  } finally {
    bar.stop();
  }
}
