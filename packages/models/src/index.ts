export * from "./backend.ts";
export * from "./losses.ts";
export * from "./tf.ts";
export * from "./lwpir/losses.ts";
export * from "./lwpir/networks.ts";
