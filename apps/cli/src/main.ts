import { Command } from "commander";
import { addDpCommands } from "./dp/commands.ts";
import { addFunnelCommands } from "./funnel/commands.ts";
import { addGapCommands } from "./gap/commands.ts";
import { addLwpirCommands } from "./lwpir/commands.ts";
import { checkPaths } from "./paths.ts";
import { addRetrievalCommands } from "./retrieval/commands.ts";

// Each commands.ts only declares options, and imports its work when it runs, so that start-up stays short.
const program = new Command("lwpir")
  .description("Find, prove and run privacy mechanisms.")
  .option("--json", "print one JSON object, and nothing else, on standard output")
  .configureHelp({ showGlobalOptions: true });
addLwpirCommands(program);
addRetrievalCommands(program);
addGapCommands(program);
addFunnelCommands(program);
addDpCommands(program);

program.hook("preAction", (_, command) => {
  checkPaths(command);
  // Commands see --json among their own options.
  command.setOptionValue("json", program.opts().json === true);
});

try {
  await program.parseAsync();
} catch (error) {
  if (process.env.LWPIR_DEBUG) throw error;
  program.error(`error: ${error instanceof Error ? error.message : error}`);
}
