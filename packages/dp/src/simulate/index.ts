export * from "./distributions.ts";
export * from "./survey.ts";
export * from "./symptoms.ts";
