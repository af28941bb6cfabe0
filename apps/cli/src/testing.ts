import { spawnSync } from "node:child_process";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, expect } from "@jest/globals";

/** The built CLI. */
export const binary = fileURLToPath(new URL("../bin/lwpir.js", import.meta.url));

/** A folder that lasts for one test file, and ways to run the CLI in it. */
export function sandbox() {
  const folder = mkdtempSync(join(tmpdir(), "lwpir-cli-"));
  afterAll(() => rmSync(folder, { recursive: true }));

  /** Runs a command line, which is split at spaces. */
  const run = (line: string, input?: string) =>
    spawnSync(process.execPath, [binary, ...line.split(" ")], { cwd: folder, input, encoding: "utf8" });

  return {
    path: (name: string) => join(folder, name),
    run,
    /** The JSON of a command that must succeed. */
    json(line: string) {
      const { status, stdout, stderr } = run(`${line} --json`);
      expect({ status, stderr }).toMatchObject({ status: 0, stderr: expect.not.stringContaining("error") });
      return JSON.parse(stdout);
    },
    /** The message of a command that must fail cleanly. */
    failure(line: string) {
      const { status, stdout, stderr } = run(line);
      expect({ status, stdout }).toEqual({ status: 1, stdout: "" });
      expect(stderr).not.toMatch(/^\s+at /m);
      return stderr;
    },
  };
}
