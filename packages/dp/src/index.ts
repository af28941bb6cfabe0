export * from "./central/index.ts";
export * from "./local/index.ts";
