import { InvalidArgumentError, Option, type Command } from "commander";
import { integerFrom, list, number } from "../arguments.ts";

function tier(text: string, tiers: readonly object[] = []): object[] {
  const [, epsilon, items] = /^([^:]+):(.+)$/.exec(text) ?? [];
  if (!items) throw new InvalidArgumentError("It must be an ε, a colon and items, such as 0.5:flu,covid.");
  return [...tiers, { epsilon: number(epsilon), items }];
}

function synthetic(command: Command): Command {
  return command
    .option("--distribution <name>", "uniform, dirichlet, two-step, zipf, geometric or symptoms", "zipf")
    .option("--domain <K>", "the number of items (default: 1000; symptoms has 1024)", integerFrom(2))
    .option("--seed <n>", "the seed of the simulation", integerFrom(0), 1);
}

/** Declares the subcommands of `ldp`. */
export function addLocalCommands(ldp: Command): void {
  ldp
    .command("randomize")
    .description("turn each person's value into a private report")
    .argument("<data>", "a table with one row for each person")
    .requiredOption("--column <name>", "the column to read")
    .requiredOption("--domain <K|file>", "the values 0 to K−1, or a file with one a line")
    .requiredOption("--epsilon <ε>", "the privacy of one report", number)
    .requiredOption("--out <file>", "where to write the reports")
    .option(
      "--mechanism <name>",
      "krr, oue, rappor, sketch, hadamard or hadamard-high-privacy (default: the most accurate); " +
        "or a relaxation, which reveals more: split, block, high-low or tiered-krr",
    )
    .option("--width <bits>", "for sketch: the size of a report", integerFrom(1))
    .option("--heavy <items>", "for split: the first tier. Items are a,b,… or @FILE, with one a line")
    .option("--block <items>", "for block: one block; repeat it", (items, blocks: string[] = []) => [...blocks, items])
    .option("--sensitive <items>", "for high-low: the items to protect")
    .option("--tier <ε:items>", "for tiered-krr: items with an ε of their own; repeat it", tier)
    .action(async (data, options) => (await import("./randomize.ts")).randomize(data, options));

  ldp
    .command("estimate")
    .description("estimate the share of people who hold each value")
    .argument("<reports...>", "files from `randomize` or `merge`")
    .option("--raw", "give unbiased estimates with standard errors, instead of calibrated ones")
    .addOption(new Option("--project", "only project onto distributions, instead of calibrating").conflicts("raw"))
    .option("--combine", "weigh the files by inverse variance, as rounds or sites with parameters of their own")
    .option("--out <file.csv>", "write every share")
    .option("--plot <file.svg>", "plot the shares")
    .action(async (files, options) => (await import("./estimate.ts")).estimate(files, options));

  ldp
    .command("merge")
    .description("add up reports into a file whose size does not grow with their number")
    .argument("<reports...>", "files from `randomize` or `merge`")
    .requiredOption("--out <file>", "where to write the aggregate")
    .action(async (files, options) => (await import("./estimate.ts")).merge(files, options));

  ldp
    .command("heavy")
    .description("list the heavy hitters of the rounds so far, for the next round's --heavy @FILE")
    .argument("<reports...>", "one file for each round")
    .option("--count <n>", "how many (default: as many as minimise the next round's error)", integerFrom(2))
    .requiredOption("--out <file>", "where to write them")
    .action(async (files, options) => (await import("./estimate.ts")).heavy(files, options));

  ldp
    .command("survey")
    .description("ask a yes-or-no column by randomized response, and estimate the share of yes")
    .argument("<data>", "a table with one row for each person")
    .requiredOption("--column <name>", "a column of bits")
    .option("--bias <chance>", "the chance of a random answer", number, 0.5)
    .option("--random-yes <chance>", "the chance that a random answer is yes", number, 0.5)
    .action(async (data, options) => (await import("./randomize.ts")).survey(data, options));

  synthetic(ldp.command("simulate").description("compare the errors of mechanisms on synthetic people"))
    .addOption(new Option("--by <axis>", "what to vary").choices(["people", "epsilon", "round"]).default("people"))
    .option("--people <n,…>", "numbers of people (default: up to 100000)", (text) => list(text).map(integerFrom(1)))
    .option("--epsilon <ε,…>", "values of ε (default: 1, or 0.5 to 8 by epsilon)", (text) => list(text).map(number))
    .option("--mechanism <names>", "mechanisms, or default, bootstrap or oracle", list, ["default", "hadamard"])
    .option("--rounds <n>", "rounds of the bootstrap", integerFrom(1), 5)
    .option("--runs <n>", "runs to average over", integerFrom(1), 3)
    .option("--plot <file.svg>", "plot the errors")
    .action(async (options) => (await import("./simulate.ts")).simulateCommand(options));

  synthetic(ldp.command("sample").description("write a table of synthetic people, with the column `value`"))
    .option("--people <n>", "the number of people", integerFrom(1), 100_000)
    .requiredOption("--out <file.csv>", "where to write the table")
    .option("--domain-out <file>", "where to write the possible values, for --domain")
    .action(async (options) => (await import("./simulate.ts")).sample(options));
}
