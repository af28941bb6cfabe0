export type { Target } from "@lwpir/retrieval/codec";
export { designForData, type DataProblem } from "./design-data.ts";
export { achievedByDesign, designForSource, type DesignOptions } from "./design-source.ts";
export { sampleSource, type CodeSource } from "./source.ts";
export type { SourceProblem } from "./source-search.ts";
