import type { Command } from "commander";

/** Declares this topic's commands. */
export function addLwpirCommands(program: Command): void {
  void program;
}
