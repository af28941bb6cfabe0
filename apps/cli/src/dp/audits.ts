import { differencingAttack, measuredSensitivity, type Query } from "@lwpir/dp";
import { sum } from "@lwpir/infotheory";
import { numberColumn, readTable } from "@lwpir/io/table";
import { figure, print, skippedText, table, type OutputOptions } from "../output.ts";

interface Options extends OutputOptions {
  readonly column: string;
  readonly query?: "sum" | "mean" | "threshold";
  readonly threshold?: number;
}

interface Subject {
  readonly database: number[];
  readonly lines: readonly number[];
  readonly query: Query;
  readonly question: string;
  readonly skippedRows: number;
}

async function readSubject(data: string, { column, threshold, query }: Options): Promise<Subject> {
  query ??= threshold === undefined ? "sum" : "threshold";
  if (threshold !== undefined && query !== "threshold")
    throw new Error(`--threshold does not go with --query ${query}`);
  const input = await readTable(data, [column]);
  const database = Array.from(numberColumn(input, column));
  threshold ??= sum(database) - 1;
  const asked =
    query === "threshold"
      ? { query: { threshold }, question: `sum > ${figure(threshold)}` }
      : { query, question: query };
  return { database, lines: input.lines, skippedRows: input.skippedRows, ...asked };
}

const CAVEAT = "These figures are exact and not private: do not publish them, or scale noise to them.";

/** `dp sensitivity` */
export async function sensitivity(data: string, options: Options): Promise<void> {
  const subject = await readSubject(data, options);
  const { value, row } = measuredSensitivity(subject.database, subject.query);
  print(
    options,
    { value, row: row + 1, skippedRows: subject.skippedRows },
    table([
      ["query", subject.question],
      ["sensitivity", value],
      ...(value > 0 ? [["reached by", `row ${row + 1}, on line ${subject.lines[row]}`]] : []),
    ]),
    CAVEAT,
    skippedText(subject.skippedRows),
  );
}

/** `dp differencing` */
export async function differencing(data: string, options: Options & { readonly row: number }): Promise<void> {
  const subject = await readSubject(data, options);
  const { database, query, question, lines, skippedRows } = subject;
  const { row } = options;
  if (row > database.length) throw new RangeError(`--row is ${row}, but must be from 1 to ${database.length}`);
  const attack = differencingAttack(database, query, row - 1);
  print(
    options,
    { ...attack, truth: database[row - 1], skippedRows },
    table([
      [`${question}, with row ${row}`, attack.withRow],
      [`${question}, without it`, attack.withoutRow],
      ["the attacker infers", attack.value],
      [`the value on line ${lines[row - 1]}`, database[row - 1]],
    ]),
    CAVEAT,
    skippedText(subject.skippedRows),
  );
}
