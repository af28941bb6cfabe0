import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { afterAll } from "@jest/globals";

/** A function that saves content in a folder which lasts for one test file, and returns the path. */
export function scratchFiles() {
  const folder = mkdtempSync(join(tmpdir(), "lwpir-table-"));
  afterAll(() => rmSync(folder, { recursive: true }));
  return (content: string | Uint8Array, name = "data.csv") => {
    writeFileSync(join(folder, name), content);
    return join(folder, name);
  };
}
