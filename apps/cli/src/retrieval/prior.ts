import type { Popularity } from "@lwpir/retrieval/codec";

/** The prior that --prior names, if any. */
export async function readPopularity(path?: string): Promise<Popularity | undefined> {
  return path === undefined ? undefined : (await import("@lwpir/io/table")).readPrior(path);
}
