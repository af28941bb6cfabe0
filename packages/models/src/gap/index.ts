export * from "./classifier.ts";
export { denseNetwork, saveDense, type Dense } from "./dense.ts";
export { nearestValue, offsets, oneHot, slotCount, slotEmphasis, type Codes } from "./encoding.ts";
export * from "./privatizer.ts";
export * from "./table-networks.ts";
