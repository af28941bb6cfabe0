import { Option, type Command } from "commander";
import { integerFrom, list, number, source } from "../arguments.ts";

const numbers = (text: string): number[] => list(text).map(number);
const lengthOrInfinity = (text: string): number => (/^inf(inity)?$/i.test(text) ? Infinity : integerFrom(1)(text));

function addData(command: Command): Command {
  return command
    .option("--data <path>", "samples of bits: each row is one file, or a whole database")
    .option("--columns <names>", "take only these columns of the data", list)
    .option("--prior <path>", "how often each file is wanted (default: equally)");
}

function addProblem(command: Command): Command {
  command
    .option("--files <M>", "files in the database (default: 2, or what a row of --data holds)", integerFrom(1))
    .addOption(
      new Option("--source <source>", "bernoulli:P or gaussian:SIGMA (default: fair bits)")
        .argParser(source)
        .conflicts("data"),
    );
  return addData(command);
}

/** Declares the commands that bound, learn and audit retrieval schemes. */
export function addLwpirCommands(program: Command): void {
  addProblem(program.command("bound"))
    .summary("Prove the least rate, distortion or leakage")
    .description(
      "Given two of leakage, distortion and rate, prove an interval for the third. Given fewer, print curves.",
    )
    .option("--length <β>", "symbols in a file, or inf", lengthOrInfinity, 1)
    .option("--leakage <L>", "the server's chance of guessing the file, or bits under another --metric", number)
    .option("--distortion <D>", "mean Hamming or squared error per symbol", number)
    .option("--rate <R>", "downloaded bits per symbol of one file", number)
    .addOption(
      new Option("--symbols <path>", "a finite source: the weight of each symbol").conflicts(["source", "data"]),
    )
    .option("--costs <path>", "its distortion matrix, one row per symbol (default: Hamming)")
    .addOption(
      new Option("--metric <metric>", "how leakage is measured").choices(["guess", "maximal", "mi"]).default("guess"),
    )
    .addOption(new Option("--code <code>", "how the rate is counted").choices(["entropy", "prefix"]).default("entropy"))
    .option("--out <scheme>", "write the optimal scheme (up to 4 bits, or 5 fair bits)")
    .option("--plot <file.svg>", "plot the trade-off")
    .action(async (options) => (await import("./bound.ts")).bound(options));

  addProblem(program.command("train"))
    .summary("Learn a scheme for a few bits, beside the proven optimum")
    .description(
      "Learn a scheme for a database of up to 8 bits. Leave a budget out, or give a list, to learn a whole curve.",
    )
    .option("--length <β>", "bits in a file", integerFrom(1), 1)
    .option("--leakage <L,…>", "the server's chance of guessing the file, from 1/M to 1", numbers)
    .option("--distortion <D,…>", "the share of the wanted file's bits that may be wrong", numbers)
    .addOption(new Option("--loss <loss>", "the adversary's loss").choices(["mse", "ce", "alpha"]).default("alpha"))
    .option("--alpha <α>", "α of the alpha loss, above 1 (default: 10)", number)
    .option("--queries <n>", "queries in the game (default: one per useful answer)", integerFrom(1))
    .option("--privatizer <path>", "keep this table of P(query | file), one row per file, and learn only the answers")
    .option("--no-refine", "return the game's own result")
    .option("--seed <n>", "one seed gives one result", integerFrom(0), 0)
    .addOption(new Option("--backend <name>", "(default: native where it is built)").choices(["native", "wasm"]))
    .option("--out <path>", "where to write the scheme; for a curve, a folder")
    .option("--plot <file.svg>", "plot learned against optimal")
    .action(async (options) => (await import("./train.ts")).train(options));

  addData(program.command("audit"))
    .description("Measure a scheme's rate, distortion and leakage")
    .argument("<scheme>", "a scheme from train, bound or design")
    .option("--tables", "also print a few-bit scheme's query channel and reconstructions")
    .option("--plot <file.svg>", "plot a few-bit scheme against the optimum")
    .option("--sheet <file.png>", "draw pictures beside their reconstructions")
    .option("--seed <n>", "seed of the databases drawn from a designed scheme's source", integerFrom(0))
    .action(async (scheme, options) => (await import("./audit.ts")).audit(scheme, options));
}
