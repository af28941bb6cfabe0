import { Option, type Command } from "commander";
import { integerFrom, number, source } from "../arguments.ts";

const DATA = "a CSV, NPY or IDX file with one file in each row, or a folder of files";

/** Declares the commands that design, serve and fetch from a private database. */
export function addRetrievalCommands(program: Command): void {
  program
    .command("design")
    .description("Design a scheme for retrieving real files privately")
    .addOption(new Option("--data <path>", `examples to learn from: ${DATA}`).conflicts("source"))
    .option("--source <source>", "or a known source: bernoulli:P or gaussian:SIGMA", source)
    .option("--files <M>", "files in the database (needed with --source)", integerFrom(1))
    .option("--length <β>", "symbols in a file (needed with --source); longer rows of --data are split", integerFrom(1))
    .requiredOption("--leakage <L>", "the server's highest chance of guessing the file, such as 1/10", number)
    .addOption(
      new Option("--distortion <D>", "mean squared or Hamming error to stay within; 0 is lossless")
        .argParser(number)
        .conflicts("rate"),
    )
    .option("--rate <R>", "or downloaded bits per symbol of one file to stay within", number)
    .option("--average", "meet the leakage only on average: cheaper, but single queries may leak more")
    .option("--steps <n>", "training steps, or 0 for linear codecs only (default: to suit the data)", integerFrom(0))
    .option("--seed <n>", "seed of the split and the training", integerFrom(0), 0)
    .requiredOption("--out <scheme>", "where to write the scheme")
    .action(async (options) => (await import("./design.ts")).design(options));

  program
    .command("serve")
    .description("Serve a database over HTTP, or export it as static files")
    .argument("<scheme>", "a scheme from design")
    .requiredOption("--data <path>", `the database: ${DATA}`)
    .option("--prior <path>", "how often each file is wanted; files are grouped so that the budget holds under it")
    .option("--port <n>", "0 picks a free one", integerFrom(0), 8080)
    .option("--host <address>", "0.0.0.0 serves other machines too", "127.0.0.1")
    .option("--cors <origin>", "let pages of this web origin, or of *, read the replies")
    .option("--log <file>", "append each request to this file, as JSON")
    .addOption(
      new Option("--export <folder>", "write static files for nginx or a CDN, and exit").conflicts([
        "port",
        "host",
        "cors",
        "log",
      ]),
    )
    .action(async (scheme, options) => (await import("./serve.ts")).serve(scheme, options));

  program
    .command("get")
    .description("Fetch one file privately")
    .argument("<url>", "the server")
    .argument("<file>", "the file's name, or its index from 0")
    .requiredOption("--out <file>", "where to write it; the extension gives the format")
    .option("--max-leakage <L>", "refuse if any query gives the server a higher chance of guessing", number, 1 / 2)
    .option("--prior <path>", "your own estimate of how often each file is wanted, to check the limit under")
    .option("--pin <fingerprint>", "refuse any database but the one that serve printed this for")
    .option("--timeout <seconds>", "how long a reply may stall", number, 30)
    .option("--cache <folder>", "where to keep catalogs and decoders (default: your cache folder)")
    .action(async (url, file, options) => (await import("./get.ts")).get(url, file, options));

  program
    .command("digits")
    .description("Write 10,000 handwritten MNIST digits to try things on")
    .argument("<folder>", "where to put train.npy and test.npy")
    .action(async (folder, options) => (await import("./digits.ts")).digits(folder, options));
}
