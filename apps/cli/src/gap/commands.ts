import type { Command } from "commander";

/** Declares this topic's commands. */
export function addGapCommands(program: Command): void {
  void program;
}
