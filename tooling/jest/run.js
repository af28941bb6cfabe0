#!/usr/bin/env -S node --experimental-vm-modules --disable-warning=ExperimentalWarning
// Runs the current package's tests with the shared configuration. Jest loads ES modules only behind the flag above.
import { fileURLToPath } from "node:url";
import { run } from "jest";

// Tests get a copy of the environment, which TensorFlow's C library would not see.
process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";

const config = fileURLToPath(new URL("config.js", import.meta.url));
await run(["--config", config, "--runInBand", "--passWithNoTests", ...process.argv.slice(2)]);
