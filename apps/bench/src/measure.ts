import { spawnSync } from "node:child_process";
import { fileURLToPath } from "node:url";

const cliPath = fileURLToPath(new URL("../../cli/bin/lwpir.js", import.meta.url));

/** Runs `work` once, and returns its result with the wall-clock seconds that it took. */
export async function timed<T>(work: () => T | Promise<T>): Promise<{ result: T; seconds: number }> {
  const start = performance.now();
  const result = await work();
  return { result, seconds: (performance.now() - start) / 1000 };
}

/** Median wall-clock seconds of `runs` runs of `work`, after one to warm up. */
export async function medianSeconds(work: () => unknown, runs = 5): Promise<number> {
  const times: number[] = [];
  for (let run = 0; run <= runs; run++) times.push((await timed(work)).seconds);
  return times.slice(1).sort((a, b) => a - b)[runs >> 1];
}

// On Linux maxRSS starts at the parent's size, so the process's own high-water mark is read instead.
const REPORT_PEAK = `data:text/javascript,import { readFileSync, writeSync } from "node:fs";
  const own = () => readFileSync("/proc/self/status", "utf8").match(/VmHWM:\\s*(\\d+)/)[1];
  process.on("exit", () => writeSync(3, (process.platform === "linux" && own()) || String(process.resourceUsage().maxRSS)));`;

/** The JSON that a process printed, its wall-clock seconds, and its peak memory in MB. */
export interface ProcessRun<T> {
  readonly result: T;
  readonly seconds: number;
  readonly megabytes: number;
}

/** Runs Node with these arguments. */
export async function runNode<T>(args: readonly string[]): Promise<ProcessRun<T>> {
  const { result: child, seconds } = await timed(() =>
    spawnSync(process.execPath, ["--import", REPORT_PEAK, ...args], {
      encoding: "utf8",
      maxBuffer: 2 ** 28,
      stdio: ["ignore", "pipe", "pipe", "pipe"],
    }),
  );
  if (child.status !== 0) throw new Error(`node ${args.join(" ")} failed: ${child.stderr}`);
  return { result: JSON.parse(child.stdout), seconds, megabytes: Number(child.output[3]) / 1024 };
}

/** Runs the CLI as a whole process, with --json. */
export function runCli<T>(args: readonly string[]): Promise<ProcessRun<T>> {
  return runNode([cliPath, ...args, "--json"]);
}

/** Runs a peer's Python script and returns the JSON that it prints, or undefined if Python or a module is missing. */
export function runPython<T>(script: URL, args: readonly string[] = []): T | undefined {
  const child = spawnSync("python3", [fileURLToPath(script), ...args], { encoding: "utf8", maxBuffer: 2 ** 28 });
  if (child.error || child.stderr.includes("ModuleNotFoundError")) return undefined;
  if (child.status !== 0) throw new Error(`${script} failed: ${child.stderr}`);
  return JSON.parse(child.stdout);
}
