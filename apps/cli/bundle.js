// Bundles the CLI into dist/, since Node takes longer to load hundreds of modules than most commands take to run.
// It reads our packages' source and needs no workspace links, so it also works when npm installs from git.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { build } from "esbuild";

const root = fileURLToPath(new URL("../..", import.meta.url));
const outdir = join(root, "apps/cli/dist");
const manifestOf = (folder) => JSON.parse(readFileSync(join(root, folder, "package.json"), "utf8"));

/** Each of our packages' entries, with its source file. */
function sourceEntries() {
  const folders = readdirSync(join(root, "packages"), { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return folders.flatMap((folder) => {
    const { name, exports } = manifestOf(`packages/${folder.name}`);
    return Object.keys(exports).map((path) => [name + path.slice(1), `./packages/${folder.name}/src/${path}/index.ts`]);
  });
}

/** The licence of a library that is copied into the bundle. */
function notice(folder) {
  const { name, version, license } = manifestOf(folder);
  if (/GPL/.test(license)) throw new Error(`${name} is ${license}: add it to the CLI's dependencies, to keep it out`);
  const files = readdirSync(join(root, folder)).filter((file) => /^(licen[cs]e|notice)/i.test(file));
  const texts = files.map((file) => readFileSync(join(root, folder, file), "utf8"));
  return [`# ${name} ${version} (${license})`, ...texts].join("\n\n");
}

rmSync(outdir, { recursive: true, force: true });
const { metafile } = await build({
  absWorkingDir: root,
  entryPoints: ["apps/cli/src/main.ts"],
  outdir,
  bundle: true,
  splitting: true,
  format: "esm",
  platform: "node",
  target: "node20.19",
  alias: Object.fromEntries(sourceEntries()),
  // Libraries with native code, data files or a copyleft licence are installed; all others are copied in.
  external: Object.keys(manifestOf("apps/cli").dependencies).filter((name) => !name.startsWith("@lwpir/")),
  // CommonJS libraries expect these two.
  define: { __filename: "import.meta.filename" },
  banner: { js: 'import { createRequire as $require } from "node:module"; const require = $require(import.meta.url);' },
  metafile: true,
});

const libraries = Object.keys(metafile.inputs).flatMap((file) => file.match(/.*node_modules\/(?:@.+?\/)?[^/]+/) ?? []);
writeFileSync(join(outdir, "LICENSES.txt"), [...new Set(libraries)].map(notice).sort().join("\n\n"));
