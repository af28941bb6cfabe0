import type { Command } from "commander";

/** Declares this topic's commands. */
export function addFunnelCommands(program: Command): void {
  void program;
}
