export * from "./attackers.ts";
export { holdOut, type Split } from "./features.ts";
export * from "./network.ts";
export type { GapTraining } from "./options.ts";
export * from "./report.ts";
export * from "./table.ts";
