export { bitColumn, categoryColumn, numberColumn } from "./columns.ts";
export { tableLimits } from "./limits.ts";
export { readMatrix, readPrior, type Matrix, type Prior } from "./matrix.ts";
export { columnIndex, quote } from "./names.ts";
export { parseNumber, type NumberStyle } from "./numbers.ts";
export { readList, readTable, streamTable, type Table, type TableOptions } from "./table.ts";
export { readText } from "./text.ts";
export { writeTable, type Row } from "./write.ts";
