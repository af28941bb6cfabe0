import { matchingColumns } from "./names.ts";
import { looksNumeric } from "./numbers.ts";
import { mode, type Records } from "./records.ts";

/** Where the table lies among the first rows of a file. */
export interface Layout {
  readonly columns: readonly string[];
  /** Position of the first row of data. */
  readonly start: number;
  /** The file is one column of numbers, whose decimal commas were taken for delimiters. */
  readonly splitAtDecimalCommas?: boolean;
}

/** A title or notes may take up this many rows above the header. */
const PREAMBLE = 50;

/** Number of cells up to the last one that is filled. */
export function extent(row: readonly string[]): number {
  return row.findLastIndex((cell) => cell !== "") + 1;
}

function usualExtent(rows: readonly (readonly string[])[]): number {
  return mode(rows.slice(0, 4 * PREAMBLE).map(extent));
}

/** One name with rows such as 12,5 right below it. */
function headsDecimalCommas({ delimiter, rows, lines }: Records, header: number): boolean {
  const below = rows.slice(header + 1);
  return (
    delimiter === "," &&
    extent(rows[header]) === 1 &&
    lines[header + 1] === lines[header] + 1 &&
    below.every((row) => /^[+-]?\d+(,\d+)?$/.test(row.join())) &&
    below.some((row) => row.length === 2)
  );
}

/** Finds the header: the first row that is as wide as the data and holds the most of the wanted names. */
export function headedLayout(records: Records, names: readonly string[]): Layout {
  const top = records.rows.slice(0, PREAMBLE);
  const width = usualExtent(records.rows);
  const scores = top.map((row) => {
    const found = names.filter((name) => matchingColumns(row, name).length > 0).length;
    return 2 * found + Number(extent(row) >= width);
  });
  const header = scores.indexOf(Math.max(...scores));
  return {
    columns: top[header].slice(0, extent(top[header])),
    start: header + 1,
    splitAtDecimalCommas: headsDecimalCommas(records, header),
  };
}

/** Whether the first row is the column numbers that pandas writes. Among other small whole numbers, 0,1,2 is data. */
function isNumberedHeader([first, ...rest]: readonly (readonly string[])[]): boolean {
  const cells = first.slice(first[0] === "" ? 1 : 0, extent(first));
  if (!cells.every((cell, c) => cell === String(c))) return false;
  if (first[0] === "" || cells.length >= 16) return true;
  const below = rest.flat().filter((cell) => cell !== "");
  return cells.length >= 3 && (below.some((cell) => /[.,]/.test(cell)) || below.every((cell) => /^[01]$/.test(cell)));
}

/** Whether row `r` is a name with only empty cells, right above another named row. It is then data, not a title. */
function isBareName({ rows, lines }: Records, r: number, width: number): boolean {
  const [below] = rows[r + 1];
  const isAboveName = lines[r + 1] === lines[r] + 1 && below !== "" && !looksNumeric(below);
  return isAboveName && rows[r].length >= width && extent(rows[r]) === 1;
}

/** A missing value, or a number in a dress that we do not read, such as (0.30). */
const UNREADABLE = /^(n\/?a|nan|null|none|\?|[^a-z]*\d[^a-z]*)$/i;

/** Whether row `r` has such a cell, right below a full row. It is then data to report, not a second header. */
function isUnreadableData({ rows, lines }: Records, r: number, width: number): boolean {
  const isBelowFullRow = r > 0 && lines[r] === lines[r - 1] + 1 && extent(rows[r - 1]) >= width;
  return isBelowFullRow && rows[r].some((cell) => UNREADABLE.test(cell));
}

/** Finds the first row of numbers. Columns are named by the header if there is one, and else by number from 1. */
export function numericLayout(records: Records, source: string): Layout {
  const { rows, lines } = records;
  const width = usualExtent(rows);
  // Half is enough, so that a first row with a mistyped number is reported, not dropped as a header.
  const isData = (row: readonly string[]): boolean => {
    const filled = row.filter((cell) => cell !== "");
    return 2 * filled.filter(looksNumeric).length >= filled.length && (row.length >= width || looksNumeric(row[0]));
  };
  let start = rows.slice(0, PREAMBLE).findIndex(isData);
  if (start < 0) throw new Error(`${source} has no rows of numbers`);
  if (start > 0 && headsDecimalCommas(records, start - 1)) {
    throw new Error(
      `${source}, line ${lines[start]}: ${rows[start].join()} could be one number or two; ` +
        "use decimal points, or name both columns",
    );
  }
  while (start > 0 && (isBareName(records, start - 1, width) || isUnreadableData(records, start - 1, width))) start--;
  const isHeaded = (): boolean => start > 0 && extent(rows[start - 1]) >= width;
  if (!isHeaded() && isNumberedHeader(rows.slice(start, start + PREAMBLE))) start++;
  const header = isHeaded() ? rows[start - 1] : undefined;
  const columns = header?.slice(0, extent(header)) ?? Array.from({ length: width }, (_, c) => String(c + 1));
  return { columns, start };
}
