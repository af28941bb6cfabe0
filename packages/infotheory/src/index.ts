export * from "./arrays.ts";
export type { Stopping } from "./blahut-arimoto.ts";
export * from "./bounds.ts";
export * from "./capacity.ts";
export * from "./certificate.ts";
export { channelFromRows, deterministicChannel, outputDistribution, type Channel } from "./channel.ts";
export { distribution, normalize, uniform, type Distribution } from "./distribution.ts";
export { jensenShannonDivergence, klDivergence, totalVariation } from "./divergence.ts";
export * from "./estimate.ts";
export * from "./guessing.ts";
export {
  factorize,
  jointFromChannel,
  jointFromSamples,
  jointFromTable,
  jointFromWeights,
  marginal,
  regroup,
  reverse,
  type Axes,
  type Joint,
  type NestedTable,
} from "./joint.ts";
export * from "./random.ts";
export * from "./rate-distortion.ts";
export * from "./renyi.ts";
export { combineSamples, type Samples } from "./samples.ts";
export * from "./sampling.ts";
export * from "./shannon.ts";
