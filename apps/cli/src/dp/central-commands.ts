import { InvalidArgumentError, Option, type Command } from "commander";
import { integerFrom, list, number } from "../arguments.ts";

function bounds(text: string): number[] {
  const ends = list(text).map(number);
  if (ends.length !== 2) throw new InvalidArgumentError("It must be two numbers, such as 0,100.");
  return ends;
}

function release(dp: Command, name: string, description: string): Command {
  return dp
    .command(name)
    .description(description)
    .argument("<data>", "a table with one row for each person")
    .addOption(new Option("--column <name>", "the column to read").makeOptionMandatory(name !== "count"))
    .requiredOption("--epsilon <ε>", "the privacy to spend", number)
    .option("--confidence <chance>", "the chance that an interval holds the true value", number, 0.95)
    .option("--budget <file>", "an account to charge, made by `dp budget`");
}

function decimalOption(): Option {
  return new Option("--decimal <mark>", "the decimal mark, for cells such as 1,234").choices(["point", "comma"]);
}

function audit(dp: Command, name: string, description: string): Command {
  return dp
    .command(name)
    .description(`${description} (an audit: exact, and not private)`)
    .argument("<data>", "a table with one row for each person")
    .requiredOption("--column <name>", "a column of numbers or bits")
    .addOption(new Option("--query <name>", "the question asked (default: sum)").choices(["sum", "mean", "threshold"]))
    .option("--threshold <t>", "ask whether the sum exceeds t (default: the sum less 1)", number);
}

/** Declares the subcommands of `dp`. */
export function addCentralCommands(dp: Command): void {
  release(dp, "count", "count the rows, or those with a value in --column")
    .option("--equals <text>", "count only the rows in which --column has this value")
    .action(async (data, options) => (await import("./releases.ts")).count(data, options));

  for (const statistic of ["sum", "mean"] as const) {
    release(dp, statistic, `release the ${statistic} of a column`)
      .requiredOption("--bounds <low,high>", "what a value could be, chosen without looking at the data", bounds)
      .addOption(decimalOption())
      .action(async (data, options) => (await import("./releases.ts")).bounded(statistic, data, options));
  }

  release(dp, "histogram", "count the rows with each value of a column")
    .addOption(new Option("--labels <a,b,…>", "the values to count").argParser(list).conflicts(["domain", "bounds"]))
    .addOption(new Option("--domain <K|file>", "the values 0 to K−1, or a file with one a line").conflicts("bounds"))
    .option("--bounds <low,high>", "count numbers in equal bins between these", bounds)
    .option("--bins <n>", "the number of bins (default: 10)", integerFrom(1))
    .addOption(
      new Option("--delta <δ>", "with no declared cells, the chance of listing a value that one person holds")
        .argParser(number)
        .default(1e-9)
        .conflicts(["labels", "domain", "bounds"]),
    )
    .addOption(decimalOption())
    .action(async (data, options) => (await import("./releases.ts")).histogram(data, options));

  dp.command("budget")
    .description("open an account of privacy spent, or show one")
    .argument("<file>")
    .option("--epsilon <ε>", "open a new account with this limit", number)
    .option("--delta <δ>", "allow advanced composition, which fails with this chance", number)
    .action(async (file, options) => (await import("./ledger.ts")).budget(file, options));

  audit(dp, "sensitivity", "measure how far removing one row moves an answer").action(async (data, options) =>
    (await import("./audits.ts")).sensitivity(data, options),
  );
  audit(dp, "differencing", "recover one row from the answers with and without it")
    .option("--row <n>", "the row to attack, from 1", integerFrom(1), 1)
    .action(async (data, options) => (await import("./audits.ts")).differencing(data, options));
}
