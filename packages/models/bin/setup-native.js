#!/usr/bin/env node
// Builds the native backend. With no argument it runs tfjs-node's own download; given a folder that holds
// libtensorflow's include/ and lib/, it compiles the binding against that, with no download of TensorFlow.
import { execFileSync } from "node:child_process";
import { existsSync, rmSync, symlinkSync } from "node:fs";
import { createRequire } from "node:module";
import { dirname, join, resolve } from "node:path";

const require = createRequire(import.meta.url);
const home = dirname(require.resolve("@tensorflow/tfjs-node/package.json"));
const run = (...args) => execFileSync(process.execPath, args, { cwd: home, stdio: "inherit" });

function compileAgainst(prefix) {
  const header = join(prefix, "include/tensorflow/c/c_api.h");
  if (!existsSync(header)) throw new Error(`${prefix} is not a libtensorflow: ${header} is missing`);
  const gyp = process.env.npm_config_node_gyp;
  if (!gyp) throw new Error("run this through a package manager, which supplies node-gyp: pnpm setup:native FOLDER");
  rmSync(join(home, "deps"), { recursive: true, force: true });
  symlinkSync(prefix, join(home, "deps"), "junction");
  const nodePrefix = resolve(process.execPath, "../..");
  run(
    ...[gyp, "rebuild", "--loglevel=error", "--module_name=tfjs_binding", "--napi_build_version=8"],
    `--module_path=${join(home, "lib/napi-v8")}`,
    ...(existsSync(join(nodePrefix, "include/node")) ? [`--nodedir=${nodePrefix}`] : []),
  );
}

try {
  if (process.argv[2]) compileAgainst(resolve(process.env.INIT_CWD ?? ".", process.argv[2]));
  else run("scripts/install.js");
  console.log("The native backend is ready.");
} catch (error) {
  console.error(`The native backend was not built, so WASM stays in use: ${error.message}`);
  process.exitCode = 1;
}
