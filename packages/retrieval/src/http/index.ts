export * from "./publication.ts";
export * from "./server.ts";
