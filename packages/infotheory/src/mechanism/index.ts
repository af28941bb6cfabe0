export * from "./apply.ts";
export * from "./mechanism.ts";
export * from "./parse.ts";
export * from "./tuples.ts";
