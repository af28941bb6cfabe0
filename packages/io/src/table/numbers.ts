/** How a column writes fractions. Unless its cells have `shown` it, the mark is only the custom of the file's delimiter. */
export interface NumberStyle {
  readonly decimalMark: "." | ",";
  readonly shown: boolean;
}

const WITH_POINT = /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:,\d{3})+)(?:\.\d*)?|\.\d+)(?:e[+-]?\d+)?$/i;
const WITH_COMMA = /^[+-]?(?:(?:\d+|[1-9]\d{0,2}(?:\.\d{3})+)(?:,\d*)?|,\d+)(?:e[+-]?\d+)?$/i;
/** A numerator and a denominator. Only priors may be written so: elsewhere 1/3 is as likely a date. */
export const FRACTION = /^(\d+)\/([1-9]\d*)$/;
const BITS = new Map([
  ["false", 0],
  ["no", 0],
  ["true", 1],
  ["yes", 1],
]);

/** Typographic minus signs and full-width digits become plain ones, and no-break spaces between thousands go. */
function plain(cell: string): string {
  return cell
    .replace(/[\u00a0\u202f](?=\d{3})/g, "")
    .normalize("NFKC")
    .replace("\u2212", "-");
}

function withPoint(text: string): number {
  return WITH_POINT.test(text) ? Number(text.replaceAll(",", "")) : NaN;
}

function withComma(text: string): number {
  return WITH_COMMA.test(text) ? Number(text.replaceAll(".", "").replace(",", ".")) : NaN;
}

/** Whether a cell is a number in either style, a fraction such as 1/3, or a bit in words. */
export function looksNumeric(cell: string): boolean {
  const text = plain(cell);
  return WITH_POINT.test(text) || WITH_COMMA.test(text) || FRACTION.test(text) || BITS.has(text.toLowerCase());
}

/** Each column's style, from cells such as 0,25 that can be read in one way only. */
export function numberStyles(rows: readonly (readonly string[])[], width: number, delimiter: string): NumberStyle[] {
  const shown = Array.from({ length: width }, (_, c) => {
    const telling = rows.find(({ [c]: cell = "" }) => WITH_POINT.test(cell) !== WITH_COMMA.test(cell));
    return telling && (WITH_POINT.test(telling[c]) ? "." : ",");
  });
  const custom = delimiter === ";" ? "," : ".";
  const other = custom === "," ? "." : ",";
  const likely = delimiter !== "," && shown.includes(other) && !shown.includes(custom) ? other : custom;
  return shown.map((mark) => ({ decimalMark: mark ?? likely, shown: mark !== undefined }));
}

/** A cell's finite value; true and yes are 1, false and no are 0. Throws the cause, for the caller to add the place. */
export function parseNumber(cell: string, { decimalMark, shown }: NumberStyle): number {
  const quick = Number(cell);
  const radixPrefix = cell.charCodeAt(0) === 48 && cell.charCodeAt(1) > 57;
  if (Number.isFinite(quick) && cell && !radixPrefix && (decimalMark === "." || !cell.includes("."))) return quick;

  const text = plain(cell);
  const [usual, other] = decimalMark === "." ? [withPoint(text), withComma(text)] : [withComma(text), withPoint(text)];
  if (!shown && !text.includes(decimalMark) && usual !== other && !Number.isNaN(usual + other)) {
    throw new RangeError(`could be ${other} or ${usual}; save the file without thousands separators`);
  }
  const value = Number.isNaN(usual) ? (BITS.get(text.toLowerCase()) ?? other) : usual;
  if (!Number.isFinite(value)) throw new RangeError("is not a finite number");
  return value;
}
