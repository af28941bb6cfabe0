import type { Chart } from "@lwpir/io/plot";

/** What a suite is told about the run. */
export interface Context {
  /** Use reduced sizes: a few seconds for the suite. */
  readonly quick: boolean;
  /** A scratch folder for any files that the suite makes. */
  readonly out: string;
  /** A folder of outside data sets, if the user named one. Adult is `adult/adult.data` in it. */
  readonly data?: string;
}

/** Measured figures under a title that says what was measured, and how. Column names carry the units. */
export interface ResultTable {
  readonly title: string;
  readonly rows: readonly Readonly<Record<string, string | number>>[];
}

/** What a suite measured, with charts by file name; or why it could not run, and how to make it. */
export type Outcome =
  | { readonly tables: readonly ResultTable[]; readonly charts?: Readonly<Record<string, Chart>> }
  | { readonly skipped: string };

/** One experiment. `run` imports its work, so that listing the suites loads nothing heavy. */
export interface Suite {
  readonly name: string;
  readonly about: string;
  /** It reports no speed, so it may share the machine with other suites. */
  readonly untimed?: boolean;
  run(context: Context): Promise<Outcome>;
}
