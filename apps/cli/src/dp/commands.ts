import type { Command } from "commander";

/** Declares this topic's commands. */
export function addDpCommands(program: Command): void {
  void program;
}
