export { huffmanLengths } from "../huffman.ts";
export { MAX_DIMENSION, type CodebookCode } from "./codebook.ts";
export { bitsOfCounts } from "./coder.ts";
export { GENERATORS } from "./branches.ts";
export * from "./open.ts";
export { Ranking, searchableWords } from "./ranking.ts";
export { fileTransform, type Transform } from "./transform.ts";
export { LEVEL_CLASSES, levelClass, MAX_POSITIONS, trellisCoder, type TrellisCode } from "./trellis.ts";
