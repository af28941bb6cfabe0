export * from "./photo-codec.ts";
export * from "./render.ts";
