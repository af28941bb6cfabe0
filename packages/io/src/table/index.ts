export { bitColumn, categoryColumn, numberColumn } from "./columns.ts";
export { tableLimits } from "./limits.ts";
export { readMatrix, readPrior, type Matrix, type Prior } from "./matrix.ts";
export { columnIndex } from "./names.ts";
export { readList, readTable, streamTable, type Table, type TableOptions } from "./table.ts";
export { writeTable, type Row } from "./write.ts";
