export * from "./linear-program.ts";
export * from "./exact/optimum.ts";
export { bitBlock, optimalQuantizers, quantizerOf, type Block, type Quantizer } from "./exact/quantizers.ts";
export { frontierOf, hullSlopes, lowerHull, type Frontier, type Point } from "./frontier.ts";
export * from "./mixture.ts";
export * from "./two-bits.ts";
export * from "./bounds/tradeoff.ts";
