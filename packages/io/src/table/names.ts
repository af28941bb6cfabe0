import { distance } from "fastest-levenshtein";

const LISTED = 20;

/** Text from a file, made fit for a one-line message. */
export function quote(text: string): string {
  return JSON.stringify(text.length > 60 ? `${text.slice(0, 60)}…` : text);
}

/** One spelling for text that looks the same: accents composed, and no-break spaces made plain. */
export function canonical(text: string): string {
  return text.normalize().replaceAll("\u00a0", " ");
}

/** "Marital Status", "marital_status" and "marital-status" are one name. */
function fold(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[\s_-]+/g, "");
}

/** The columns that a name may mean: those spelled exactly so, or else those that differ in case and separators. */
export function matchingColumns(columns: readonly string[], name: string): number[] {
  const exact = columns.flatMap((column, c) => (column === name ? [c] : []));
  return exact.length > 0 ? exact : columns.flatMap((column, c) => (fold(column) === fold(name) ? [c] : []));
}

/** Position of the named column. Letter case, spaces, hyphens and underscores count only to tell two columns apart. */
export function columnIndex(
  { source, columns }: { readonly source: string; readonly columns: readonly string[] },
  name: string,
): number {
  const matches = matchingColumns(columns, name);
  if (matches.length === 1) return matches[0];
  if (matches.length > 1) throw new RangeError(`${source} has ${matches.length} columns named ${quote(name)}`);

  const typed = fold(name);
  const distances = columns.map((column) => distance(typed, fold(column.slice(0, 200))));
  const nearest = distances.reduce((best, edits, c) => (edits < distances[best] ? c : best), 0);
  const close = distances[nearest] <= Math.min(typed.length - 1, Math.max(2, typed.length / 3));
  const advice = close
    ? `did you mean ${quote(columns[nearest])}?`
    : `its columns are ${columns.slice(0, LISTED).map(quote).join(", ")}${columns.length > LISTED ? ", …" : ""}`;
  throw new RangeError(`${source} has no column ${quote(name)}; ${advice}`);
}
