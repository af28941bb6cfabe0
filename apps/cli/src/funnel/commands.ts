import { Option, type Command } from "commander";
import { integerFrom, list, number } from "../arguments.ts";

/** A command that reads the distribution of a table's rows. */
function onTable(parent: Command, name: string, description: string): Command {
  return parent
    .command(name)
    .description(description)
    .argument("<data>", 'a table with a header, or "-" for standard input')
    .option("--weight <column>", "a column of weights, where each row is one observation")
    .addOption(new Option("--count <column>", "a column that counts each row's observations").conflicts("weight"));
}

/** A subcommand of `funnel`, with what all of them share. */
function search(funnel: Command, name: string, description: string): Command {
  const method = new Option("--method <method>", "greedy only merges values; best also tries randomised mechanisms");
  return onTable(funnel, name, description)
    .addOption(method.choices(["best", "greedy"]).default("best"))
    .option("--plot <file.svg>", "draw the whole trade-off");
}

/** Declares `measure` and `funnel`. */
export function addFunnelCommands(program: Command): void {
  onTable(program, "measure", "measure what one group of a table's columns tells about another")
    .requiredOption("--x <columns>", "the columns to be guessed, such as a,b", list)
    .requiredOption("--y <columns>", "the columns to guess them from", list)
    .option("--given <columns>", "columns that are known already", list)
    .action(async (data, options) => (await import("./measure.ts")).measure(data, options));

  const funnel = program.command("funnel").description("share public columns while leaking little about private ones");

  search(funnel, "solve", "find a mechanism of low leakage that keeps enough information")
    .requiredOption("--public <columns>", "the columns to share, such as a,b", list)
    .requiredOption("--private <columns>", "the columns to hide", list)
    .option("--side <columns>", "columns that the receiver already has", list)
    .requiredOption("--utility <bits>", "what the receiver must know about the public columns", number)
    .option("--seed <n>", "seed of the search", integerFrom(0), 1)
    .option("--tables", "also print the inputs and the channel")
    .option("--out <mechanism>", "save the mechanism, for apply")
    .action(async (data, options) => (await import("./solve.ts")).solve(data, options));

  search(funnel, "bottleneck", "compress columns while keeping what they tell about others")
    .requiredOption("--input <columns>", "the columns to compress, such as a,b", list)
    .requiredOption("--relevant <columns>", "the columns that the summary should tell about", list)
    .option("--relevance <bits>", "what the summary must tell; without it, the curve is printed", number)
    .option("--out <mechanism>", "save the mechanism, for apply")
    .action(async (data, options) => (await import("./bottleneck.ts")).compress(data, options));

  search(funnel, "interact", "find a protocol between two agents who each hold public and private columns")
    .requiredOption("--public-a <columns>", "agent A's public columns", list)
    .requiredOption("--private-a <columns>", "agent A's private columns", list)
    .requiredOption("--public-b <columns>", "agent B's public columns", list)
    .requiredOption("--private-b <columns>", "agent B's private columns", list)
    .requiredOption(
      "--utility <bits>",
      "what B must know of A's public columns, to compare one round with two; or a list, for rounds by A, B, A…",
      (text) => list(text).map(number),
    )
    .option("--seed <n>", "seed of the search", integerFrom(0), 1)
    .option("--out <prefix>", "save each round's mechanism, as PREFIX-1.json and so on")
    .action(async (data, options) => (await import("./interact.ts")).converse(data, options));
}
