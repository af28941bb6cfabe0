export * from "./client.ts";
export type { Cache } from "./session.ts";
