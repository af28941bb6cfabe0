import { resolve } from "node:path";

/** Throws if a file is named twice, which would count its people twice or overwrite an input. */
export function checkDistinctFiles(paths: readonly (string | undefined)[]): void {
  const seen = new Set<string>();
  for (const path of paths) {
    if (path === undefined) continue;
    if (seen.has(resolve(path))) throw new Error(`${path} is named twice; each input and output must be its own file`);
    seen.add(resolve(path));
  }
}
