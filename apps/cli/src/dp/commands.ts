import type { Command } from "commander";
import { addCentralCommands } from "./central-commands.ts";
import { addLocalCommands } from "./local-commands.ts";

/** Declares `dp` and `ldp`. */
export function addDpCommands(program: Command): void {
  addCentralCommands(program.command("dp").description("release statistics of a table with differential privacy"));
  addLocalCommands(program.command("ldp").description("estimate frequencies from reports that each person randomizes"));
}
