export * from "./format.ts";
export * from "./read.ts";
