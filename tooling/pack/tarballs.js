import { Buffer } from "node:buffer";
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { fileURLToPath } from "node:url";
import { unpack } from "@publint/pack";

export const root = fileURLToPath(new URL("../..", import.meta.url));

// Through NODE_PATH, a project could find in the checkout a library that it failed to install.
const env = { ...process.env, NODE_PATH: undefined };

/** Runs a program in a folder, and returns what it printed. If it fails, the error holds its standard error. */
export function run(cwd, program, ...args) {
  return execFileSync(program, args, { cwd, env, encoding: "utf8", stdio: "pipe" });
}

/** The package.json of a folder, given from the repository's root. */
export function manifestOf(folder) {
  return JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));
}

/** Packs every public package into `destination`, as a release would. `files` maps each packed path to its text. */
export async function packAll(destination) {
  const projects = JSON.parse(run(root, "pnpm", "list", "--recursive", "--depth=-1", "--json"));
  const published = projects.filter((project) => !project.private);
  const filters = published.map(({ name }) => `--filter=${name}`);
  const packed = JSON.parse(run(root, "pnpm", ...filters, "pack", "--json", "--pack-destination", destination));
  return Promise.all(
    packed.map(async ({ name, filename: tarball }) => {
      const bytes = new Uint8Array(readFileSync(tarball));
      const { files: entries, rootDir } = await unpack(bytes);
      const files = new Map(entries.map(({ name, data }) => [relative(rootDir, name), Buffer.from(data).toString()]));
      const folder = relative(root, published.find((project) => project.name === name).path);
      return { name, folder, tarball, bytes, files, manifest: JSON.parse(files.get("package.json")) };
    }),
  );
}
