export * from "./backend.ts";
export * from "./losses.ts";
export type { SoftmaxNetwork } from "./softmax.ts";
export * from "./tf.ts";
export * from "./lwpir/losses.ts";
export * from "./lwpir/networks.ts";
