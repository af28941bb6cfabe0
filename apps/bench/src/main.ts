import { availableParallelism } from "node:os";
import { Command, InvalidArgumentError } from "commander";
import { suites } from "./suites.ts";

function count(text: string): number {
  if (!/^[1-9]\d{0,2}$/.test(text)) throw new InvalidArgumentError("It must be a whole number from 1 to 999.");
  return Number(text);
}

const program = new Command("bench").description("Reproduce the papers, time everything, or sweep a grid of your own.");

program
  .command("run", { isDefault: true })
  .description("Run suites, and write their figures and report.html (the default command)")
  .argument("[suites...]", "names, or parts of them such as lwpir or speed (default: all)")
  .option("--quick", "use reduced sizes", false)
  .option("--data <folder>", "outside data sets; a suite that lacks its own says how to get it")
  .option("--out <folder>", "where to write", "bench-results")
  .action(async (names, options) => (await import("./run/run.ts")).runSuites(names, options));

program
  .command("list")
  .description("List the suites")
  .action(() => suites.forEach(({ name, about }) => console.log(`${name.padEnd(20)}${about}`)));

program
  .command("sweep")
  .description("Run every combination in a grid, and resume where an earlier run stopped")
  .argument("<file>", "a JSON file with a task and its grid")
  .option("--out <folder>", "where to write", "bench-results/sweep")
  .option("--workers <n>", "threads on this machine", count, availableParallelism())
  .option("--queue <url>", "instead, hand the jobs to the workers of this Redis, such as redis://127.0.0.1:6379")
  .action(async (file, options) => (await import("./sweep/sweep.ts")).sweep(file, options));

program
  .command("worker")
  .description("Run the jobs of sweeps from a Redis queue, until stopped")
  .requiredOption("--queue <url>", "the Redis, such as redis://127.0.0.1:6379")
  .option("--workers <n>", "threads on this machine", count, availableParallelism())
  .action(async ({ queue, workers }) => (await import("./sweep/queue.ts")).serveQueue(queue, workers));

try {
  await program.parseAsync();
} catch (error) {
  if (process.env.LWPIR_DEBUG) throw error;
  program.error(`error: ${error instanceof Error ? error.message : error}`);
}
