packages:
  - packages/*
  - apps/*
  - tooling/*

# Any script installs first when it has to, so one command works in a fresh clone.
verifyDepsBeforeRun: install

# Lets scripts set a variable on Windows too, as those that switch off turbo's telemetry do.
shellEmulator: true

# tfjs-node's install script downloads libtensorflow; `pnpm setup:native` does that on request.
allowBuilds:
  "@parcel/watcher": false
  "@swc/core": false
  "@tensorflow/tfjs-node": false
  core-js: false
  esbuild: false
  msgpackr-extract: false
  unrs-resolver: false

overrides:
  light-my-request: 6.6.0 # later versions need Node 22

# Puts the CLI on the path, so that `pnpm lwpir` runs in the current folder and prints no banner above its JSON.
publicHoistPattern:
  - "@lwpir/cli"
