import { Option, type Command } from "commander";
import { integerFrom, list, number } from "../arguments.ts";

const DATA = 'a table with a header, or "-" for standard input';

/** A subcommand of `gap` that makes a mechanism, with what both of them share. */
function sanitising(gap: Command, name: string, description: string): Command {
  const metric = new Option(
    "--metric <metric>",
    "distortion: the share of rows changed, the mean change of a cell, or squared error in the columns' units",
  );
  return gap
    .command(name)
    .description(description)
    .argument("<data>", DATA)
    .requiredOption("--public <columns>", "the columns to release, such as a,b", list)
    .requiredOption("--private <column>", "the column that must not be guessed")
    .requiredOption("--distortion <budget>", "the most distortion allowed, on average", number)
    .addOption(metric.choices(["rows", "cells", "squared"]))
    .option("--categorical <columns>", "public columns whose numbers are only labels", list)
    .option("--independent", "never read the private column, so that apply does not need it")
    .option("--out <mechanism>", "save the mechanism, for apply");
}

/** Declares `gap` and `apply`. */
export function addGapCommands(program: Command): void {
  const gap = program.command("gap").description("sanitise a table so that a private column cannot be guessed");

  sanitising(gap, "solve", "find the optimal mechanism, with a proof")
    .option("--balanced", "minimise balanced accuracy, which protects rare private values too")
    .option("--plot <file.svg>", "draw the whole trade-off")
    .action(async (data, options) => (await import("./solve.ts")).solve(data, options));

  sanitising(gap, "train", "learn a mechanism against an adversary, also for numbers and many columns")
    .addOption(new Option("--loss <loss>", "the adversary's loss").choices(["ce", "mse", "alpha"]).default("ce"))
    .addOption(
      new Option("--alpha <alpha>", "α of the α-loss (default: 10)").argParser(number).implies({ loss: "alpha" }),
    )
    .option("--target <column>", "report how well a network's release still predicts this column")
    .option("--levels <n>", "how many values a network releases a column of numbers as", integerFrom(2))
    .option("--steps <n>", "training steps", integerFrom(1), 1000)
    .option("--seed <n>", "seed of the training; apply never uses it", integerFrom(0), 0)
    .option("--plot <file.svg>", "also train at 1/4, 1/2 and twice the budget, and draw the trade-off")
    .action(async (data, options) => (await import("./train.ts")).train(data, options));

  gap
    .command("sample")
    .description("write synthetic data with a public x and a private bit y")
    .addOption(
      new Option("--kind <kind>", "x is a bit, or N(±3, 1) as y says")
        .choices(["binary", "gaussian"])
        .default("binary"),
    )
    .option("--rows <n>", "how many rows", integerFrom(1), 10_000)
    .option("--p <chance>", "the chance that a binary x is 1", number, 0.5)
    .option("--q <chance>", "the chance that y differs from a binary x", number, 0.25)
    .option("--seed <n>", "seed of the sample", integerFrom(0), 0)
    .requiredOption("--out <csv>", "where to write it")
    .action(async (options) => (await import("./sample.ts")).sample(options));

  program
    .command("apply")
    .description("stream a table through a mechanism of gap or funnel, with secure randomness")
    .argument("<mechanism>", "a saved mechanism")
    .argument("<data>", DATA)
    .requiredOption("--out <csv>", 'where to write the released rows, or "-" for standard output')
    .option("--keep <columns>", "copy these columns unprotected; all others that it does not write are left out", list)
    .addOption(
      new Option("--unseen <action>", "for a row with a value not seen in training")
        .choices(["refuse", "drop"])
        .default("refuse"),
    )
    .action(async (mechanism, data, options) => (await import("./apply.ts")).apply(mechanism, data, options));
}
