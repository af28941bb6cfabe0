// What can be checked without installing. Each function returns a list of faults.
import { existsSync, readFileSync } from "node:fs";
import { isBuiltin } from "node:module";
import { join } from "node:path";
import { checkPackage, createPackageFromTarballData } from "@arethetypeswrong/core";
import { publint } from "publint";
import { formatMessage } from "publint/utils";
import ts from "typescript";
import { manifestOf, root } from "./tarballs.js";

const isOurs = (name) => name.startsWith("@lwpir/");

/** The manifest, by publint, and the files that must and must not be there. */
export async function fileFaults({ bytes, files, folder, manifest }) {
  const { messages } = await publint({ pack: { tarball: bytes.buffer }, level: "warning" });
  const sources = [...files.keys()].flatMap((path) => path.match(/^dist\/(.*)\.d\.ts$/)?.[1] ?? []);
  return [
    ...messages.map((message) => formatMessage(message, manifest)),
    ...(files.has("README.md") ? [] : ["README.md is missing"]),
    ...(files.get("LICENSE") === readFileSync(join(root, "LICENSE"), "utf8") ? [] : ["LICENSE is not the root's"]),
    ...sources
      .filter((source) => !existsSync(join(root, folder, "src", `${source}.ts`)))
      .map((source) => `dist/${source}.js has no source: run pnpm build --force`),
  ];
}

/** The types, by arethetypeswrong, as ES modules and bundlers resolve them. */
export async function typeFaults({ bytes }) {
  const { types, problems } = await checkPackage(createPackageFromTarballData(bytes));
  if (!types) return ["it has no types"];
  return problems
    .filter(({ resolutionKind, resolutionOption }) => !/node10|cjs/.test(resolutionKind ?? resolutionOption))
    .map((problem) => JSON.stringify(problem));
}

/** The dependencies, against what the packed code and its types import. */
export function dependencyFaults({ files, manifest }) {
  const code = [...files].filter(([path]) => /\.[jt]s$/.test(path)).map(([, text]) => text);
  const declared = Object.keys({ ...manifest.dependencies, ...manifest.peerDependencies });
  const imported = code
    .flatMap((text) => ts.preProcessFile(text, true, true).importedFiles.map(({ fileName }) => fileName))
    .filter((specifier) => !specifier.startsWith(".") && !isBuiltin(specifier))
    .map((specifier) => specifier.match(/^(@.+?\/)?[^/]+/)[0]);
  // The CLI holds a copy of our packages, and depends on them so that a release of one releases it too.
  const isCopied = (name) => manifest.name === "@lwpir/cli" && isOurs(name);
  // A search of the text also finds what is loaded through createRequire.
  const isUsed = (name) => code.some((text) => text.includes(`"${name}"`) || text.includes(`"${name}/`));
  return [
    ...[...new Set(imported)].filter((name) => !declared.includes(name)).map((name) => `${name} is not a dependency`),
    ...declared.filter((name) => !isUsed(name) && !isCopied(name)).map((name) => `${name} is not used`),
  ];
}

/** An install from git reads only the root's manifest, which must therefore repeat what the CLI needs. */
export function rootFaults(packages) {
  const { dependencies, devDependencies } = manifestOf(".");
  const cli = manifestOf("apps/cli");
  return packages
    .flatMap(({ manifest }) => Object.entries(manifest.dependencies))
    .filter(
      ([name, range]) => !isOurs(name) && (cli.dependencies[name] ? dependencies : devDependencies)[name] !== range,
    )
    .map(
      ([name, range]) => `${cli.dependencies[name] ? "dependencies" : "devDependencies"} must list ${name}@${range}`,
    );
}
