// A stranger's project: an empty folder outside the checkout, into which npm installs one package.
import { mkdtempSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { blocks } from "@lwpir/doctest";
import ts from "typescript";
import { root, run } from "./tarballs.js";

/** Makes a project in `parent` and installs into it. Any other of our `packages` that it needs comes from its tarball. */
export function createProject(parent, dependencies, packages = []) {
  const project = mkdtempSync(join(parent, "project-"));
  const overrides = Object.fromEntries(packages.map(({ name, tarball }) => [name, `file:${tarball}`]));
  writeFileSync(join(project, "package.json"), JSON.stringify({ type: "module", dependencies, overrides }));
  run(project, "npm", "install", "--prefer-offline", "--no-audit");
  return project;
}

/** Copies the `js` blocks of a package's README into a project, and returns their paths. */
export function writeExamples(project, { folder }, extension) {
  return blocks(`${folder}/README.md`, "js").map((code, i) => {
    const path = join(project, `example-${i + 1}.${extension}`);
    writeFileSync(path, code);
    return path;
  });
}

/** Writes a module that loads every entry of a package, and returns its path. */
export function writeEntries(project, { name, manifest }, extension) {
  const path = join(project, `entries.${extension}`);
  const lines = Object.keys(manifest.exports).map(
    (entry, i) => `export * as entry${i} from "${name}${entry.slice(1)}";`,
  );
  writeFileSync(path, lines.join("\n"));
  return path;
}

/** Strict TypeScript's errors in `files` and in our packages' declarations. Other libraries' own are not ours to fix. */
export function typeErrors(files, types) {
  const program = ts.createProgram(files, {
    strict: true,
    module: ts.ModuleKind.NodeNext,
    typeRoots: [join(root, "node_modules/@types")],
    types,
  });
  const host = { getCurrentDirectory: () => root, getCanonicalFileName: String, getNewLine: () => "" };
  return program
    .getSourceFiles()
    .filter(({ fileName }) => files.includes(fileName) || fileName.includes("node_modules/@lwpir/"))
    .flatMap((file) => [...program.getSyntacticDiagnostics(file), ...program.getSemanticDiagnostics(file)])
    .map((diagnostic) => ts.formatDiagnostic(diagnostic, host));
}
