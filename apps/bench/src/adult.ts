import { existsSync } from "node:fs";
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import type { Context, Outcome } from "./suite.ts";

const HEADER =
  "age,workclass,fnlwgt,education,education-num,marital-status,occupation,relationship,race,sex," +
  "capital-gain,capital-loss,hours-per-week,native-country,income\n";

/** The outcome of a suite that needs the census and was not given it. */
export const withoutAdult: Outcome = {
  skipped: "Needs the UCI Adult census (archive.ics.uci.edu/dataset/2/adult) as DIR/adult/adult.data, and --data DIR.",
};

/** Writes the Adult census as a CSV with a header, and returns its path, or undefined if the data is not there. */
export async function adultCsv({ data, out }: Context): Promise<string | undefined> {
  const source = data && join(data, "adult", "adult.data");
  if (!source || !existsSync(source)) return undefined;
  const path = join(out, "adult.csv");
  await writeFile(path, HEADER + (await readFile(source, "utf8")));
  return path;
}
