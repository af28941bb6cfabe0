export * from "./backend.ts";
export * from "./losses.ts";
export * from "./tf.ts";
