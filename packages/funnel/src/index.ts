export * from "./binary.ts";
export * from "./bottleneck.ts";
export { privacyFunnel, type Funnel, type SearchOptions } from "./funnel.ts";
export * from "./interact.ts";
export type { Roles } from "./problem.ts";
export {
  decode,
  evaluateProtocol,
  type Agent,
  type Distortion,
  type LeakageDistortion,
  type Protocol,
  type View,
} from "./protocol.ts";
export { channelOf, type Release } from "./release.ts";
