export * from "./freeze.ts";
export { batchesOf, networkCodec, normalised, type Normalisation } from "./network-codec.ts";
export { forward, MAX_WIDTH, tensorsOf, type Layer, type Perceptron } from "./perceptron.ts";
export * from "./rate.ts";
