import { existsSync } from "node:fs";
import { readFile } from "node:fs/promises";
import { join } from "node:path";
import type { Outcome } from "../suite.ts";

/** One run of one suite, and where it ran. */
export interface SuiteRecord {
  readonly name: string;
  readonly about: string;
  readonly quick: boolean;
  /** When it finished, as an ISO date and time. */
  readonly date: string;
  readonly seconds: number;
  readonly hardware: string;
  readonly backend: string;
  readonly outcome: Outcome | { readonly failed: string };
}

/** Where a suite's record is kept. */
export function recordPath(out: string, name: string): string {
  return join(out, `${name}.json`);
}

/** A suite's latest record in a folder, if it has one. */
export async function readRecord(out: string, name: string): Promise<SuiteRecord | undefined> {
  const path = recordPath(out, name);
  return existsSync(path) ? JSON.parse(await readFile(path, "utf8")) : undefined;
}
