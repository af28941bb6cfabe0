import type { Command } from "commander";

/** Declares this topic's commands. */
export function addRetrievalCommands(program: Command): void {
  void program;
}
