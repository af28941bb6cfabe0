import { accessSync, constants, realpathSync, statSync, type Stats } from "node:fs";
import { dirname, join, relative, resolve, sep } from "node:path";
import type { Command } from "commander";

/** The arguments and options, of any command, that name what is read and what is written. */
const INPUTS = ["data", "scheme", "mechanism", "reports", "prior", "symbols", "costs", "privatizer", "domain"];
const OUTPUTS = ["out", "plot", "sheet", "domainOut", "log"];

function statOf(path: string): Stats | undefined {
  try {
    return statSync(path);
  } catch {
    return undefined;
  }
}

/** The nearest of a path and its folders that exists. */
function existingPart(path: string): string {
  return statOf(path) || dirname(path) === path ? path : existingPart(dirname(path));
}

/** One spelling for a file, whichever links lead to it, even if it is yet to be written. */
function identity(path: string): string {
  const existing = existingPart(resolve(path));
  return join(realpathSync.native(existing), relative(existing, resolve(path)));
}

/** Throws unless `path`, or the missing folders on the way to it, can be written. */
export function checkWritable(path: string, kind: "file" | "folder" | "either"): void {
  const found = statOf(path);
  if (found && !found.isFile() && !found.isDirectory()) return;
  if (found && kind !== "either" && found.isDirectory() !== (kind === "folder")) {
    throw new Error(`cannot write ${path}: it is ${kind === "file" ? "a folder" : "not a folder"}`);
  }
  const folder = found?.isDirectory() ? path : existingPart(dirname(identity(path)));
  if (!statOf(folder)?.isDirectory()) throw new Error(`cannot write ${path}: ${folder} is not a folder`);
  try {
    accessSync(folder, constants.W_OK);
  } catch (cause) {
    throw new Error(`cannot write ${path}: permission is denied in ${folder}`, { cause });
  }
}

/** The files among some values. Standard streams, pipes and devices are none: writing to them replaces nothing. */
function filesAmong(values: readonly unknown[]): string[] {
  return values.flat().filter((value): value is string => {
    if (typeof value !== "string" || value === "-") return false;
    const found = statOf(value);
    return !found || found.isFile() || found.isDirectory();
  });
}

function checkDistinct(paths: readonly string[], taken: readonly string[] = []): void {
  const seen = new Set(taken.map(identity));
  for (const path of paths) {
    if (seen.has(identity(path))) throw new Error(`${path} is named twice; each input and output must be its own file`);
    seen.add(identity(path));
  }
}

/** Throws, before a command does any work, if it would overwrite an input, count one twice, or fail to save its result. */
export function checkPaths(command: Command): void {
  const named = command.registeredArguments.map((argument, i) => [argument.name(), command.processedArgs[i]]);
  const given: Record<string, unknown> = { ...command.opts(), ...Object.fromEntries(named) };
  const lists = [
    given.heavy,
    given.sensitive,
    given.block,
    (given.tier as { items: string }[])?.map(({ items }) => items),
  ];
  const listFiles = lists.flat().map((items) => typeof items === "string" && items.startsWith("@") && items.slice(1));
  const inputs = filesAmong([...INPUTS.map((name) => given[name]), listFiles]).filter(statOf);
  const outputs = filesAmong(OUTPUTS.map((name) => given[name]));

  checkDistinct(filesAmong([given.reports]));
  checkDistinct(outputs, inputs);
  // A prefix, or the path of what may be a curve, can rightly name a folder.
  const isOpenEnded = command.options.some(({ flags }) => /^--out <(prefix|path)>/.test(flags));
  for (const output of outputs) {
    const folder =
      statOf(output)?.isFile() && inputs.find((input) => identity(output).startsWith(identity(input) + sep));
    if (folder) throw new Error(`${output} is one of the files that are read from ${folder}; write somewhere else`);
    // A log is added to, not replaced, so its folder need not be writable.
    if (output !== given.log) checkWritable(output, isOpenEnded && output === given.out ? "either" : "file");
  }
}
