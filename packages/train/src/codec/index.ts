export * from "./train-codec.ts";
