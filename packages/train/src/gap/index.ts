export * from "./attackers.ts";
export * from "./network.ts";
export type { GapTraining } from "./options.ts";
export * from "./report.ts";
export * from "./split.ts";
export * from "./table.ts";
