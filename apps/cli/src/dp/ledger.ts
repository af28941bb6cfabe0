import { existsSync } from "node:fs";
import { open, realpath, rm } from "node:fs/promises";
import { setTimeout as sleep } from "node:timers/promises";
import { createBudget, restoreBudget } from "@lwpir/dp";
import { writeFileAtomic } from "@lwpir/io/write";
import { readStored } from "../files.ts";
import { print, table, type OutputOptions } from "../output.ts";

/** Creates the lock file, waiting a few seconds for whoever holds it. A stale lock is never broken, to be safe. */
async function acquire(lock: string): Promise<void> {
  for (let tries = 0; tries < 100; tries++) {
    try {
      return await (await open(lock, "wx")).close();
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "EEXIST") throw error;
      await sleep(50);
    }
  }
  throw new Error(`the budget is in use; if no other release is running, delete ${lock}`);
}

/** Charges ε to the account in a file, and returns what remains. Releases that run at once are charged in turn. */
export async function charge(path: string, epsilon: number): Promise<number> {
  if (!existsSync(path)) throw new Error(`there is no budget ${path}; open one with: dp budget ${path} --epsilon ε`);
  const lock = `${await realpath(path)}.lock`;
  await acquire(lock);
  try {
    const account = await readStored(path, restoreBudget);
    account.spend(epsilon);
    await writeFileAtomic(path, account.serialize());
    return account.remaining();
  } finally {
    await rm(lock);
  }
}

/** `dp budget` */
export async function budget(
  path: string,
  options: OutputOptions & { epsilon?: number; delta?: number },
): Promise<void> {
  const { epsilon, delta } = options;
  if (epsilon !== undefined) {
    if (existsSync(path)) throw new Error(`${path} exists, and opening it afresh would forget what was spent`);
    await writeFileAtomic(path, createBudget({ epsilon, delta }).serialize());
  } else if (delta !== undefined) throw new Error("--delta opens a new account, so it needs --epsilon");
  const account = await readStored(path, restoreBudget);
  const result = {
    limit: account.limit,
    spent: account.spent(),
    remaining: account.remaining(),
    releases: account.charges().length,
  };
  print(
    options,
    result,
    table([
      ["", "ε", "δ"],
      ["limit", result.limit.epsilon, result.limit.delta],
      [
        `spent on ${result.releases} release${result.releases === 1 ? "" : "s"}`,
        result.spent.epsilon,
        result.spent.delta,
      ],
      ["most for the next", result.remaining],
    ]),
  );
}
