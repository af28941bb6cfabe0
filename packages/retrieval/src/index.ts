export * from "./report.ts";
export * from "./budget.ts";
export * from "./table/evaluate.ts";
export {
  answer,
  query,
  queryChannel,
  reconstruct,
  tableScheme,
  type RateCode,
  type TableQuery,
  type TableScheme,
} from "./table/scheme.ts";
export * from "./table/source.ts";
export * from "./table/subsets.ts";
