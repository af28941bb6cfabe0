import type { OutputOptions } from "../output.ts";
import type { MassOptions } from "./groups.ts";

/** The options of every subcommand of `funnel`. */
export interface FunnelOptions extends OutputOptions, MassOptions {
  readonly method: "best" | "greedy";
  readonly plot?: string;
  readonly out?: string;
}
