export { packFiles, unpackFiles } from "./bytes.ts";
export type * from "./codec.ts";
export {
  databaseOf,
  describeShape,
  filesOf,
  MAX_FILES,
  selectFiles,
  symbolCount,
  symbolScale,
  type Database,
  type Shape,
  type Symbols,
} from "./database.ts";
export * from "./evaluate.ts";
export * from "./lossless.ts";
export { measureCodec, type MeasureOptions } from "./measure.ts";
export { meanBucket, planFor, planLeakage, type Plan, type Popularity, type Query } from "./plan.ts";
export * from "./range-coder.ts";
export {
  bucketSize,
  codecSchemeSchema,
  schemeOf,
  type CodecReport,
  type CodecScheme,
  type Measurement,
} from "./scheme.ts";
export * from "./validate.ts";
export * from "./tune.ts";
