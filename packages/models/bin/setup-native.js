#!/usr/bin/env node
// Builds the native backend. With no argument it runs tfjs-node's own download; given a folder that holds
// libtensorflow's include/ and lib/, it compiles the binding against that, with no download of TensorFlow.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { delimiter, dirname, join, resolve } from "node:path";

const require = createRequire(import.meta.url);

function findTfjsNode() {
  try {
    return dirname(require.resolve("@tensorflow/tfjs-node/package.json"));
  } catch {
    throw new Error("first run npm install --ignore-scripts @tensorflow/tfjs-node@4.22.0");
  }
}

function download(home) {
  // The script calls node-pre-gyp, which a package manager would have put on the path.
  const bins = createRequire(join(home, "package.json"))
    .resolve.paths("node-pre-gyp")
    .map((folder) => join(folder, ".bin"));
  const env = { ...process.env, PATH: [...bins, process.env.PATH].join(delimiter) };
  execFileSync(process.execPath, ["scripts/install.js"], { cwd: home, env, stdio: "inherit" });
}

function compileAgainst(prefix, home) {
  const header = join(prefix, "include/tensorflow/c/c_api.h");
  if (!existsSync(header)) throw new Error(`${prefix} is not a libtensorflow: ${header} is missing`);
  const gyp = process.env.npm_config_node_gyp;
  if (!gyp) throw new Error("run this through npx or pnpm, which supply node-gyp");
  rmSync(join(home, "deps"), { recursive: true, force: true });
  symlinkSync(prefix, join(home, "deps"), "junction");
  const nodePrefix = resolve(process.execPath, "../..");
  const args = [
    ...[gyp, "rebuild", "--loglevel=error", "--module_name=tfjs_binding", "--napi_build_version=8"],
    `--module_path=${join(home, "lib/napi-v8")}`,
    ...(existsSync(join(nodePrefix, "include/node")) ? [`--nodedir=${nodePrefix}`] : []),
  ];
  execFileSync(process.execPath, args, { cwd: home, stdio: "inherit" });
}

try {
  const home = findTfjsNode();
  if (process.argv[2]) compileAgainst(resolve(process.env.INIT_CWD ?? ".", process.argv[2]), home);
  else download(home);
  // Only loading it shows that the binding and its library fit this machine.
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  require(join(home, "lib/napi-v8/tfjs_binding.node"));
  console.log("The native backend is ready.");
} catch (error) {
  console.error(`The native backend was not built: ${error.message}`);
  process.exitCode = 1;
}
