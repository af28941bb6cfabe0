export * from "./arrays.ts";
export * from "./certificate.ts";
export { channelFromRows, outputDistribution, type Channel } from "./channel.ts";
export * from "./distribution.ts";
export * from "./guessing.ts";
export * from "./random.ts";
export * from "./sampling.ts";
export * from "./shannon.ts";
