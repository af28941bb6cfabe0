export * from "./json.ts";
export * from "./numbers.ts";
