import { join } from "node:path";
import type { Certificate } from "@lwpir/infotheory";
import { readTable, writeTable } from "@lwpir/io/table";
import { adultCsv, withoutAdult } from "../adult.ts";
import { runCli } from "../measure.ts";
import type { Context, Outcome } from "../suite.ts";

/** Three yes/no facts about each person of the Adult census, as three correlated files. */
export async function censusFiles(context: Context): Promise<Outcome> {
  const adult = await adultCsv(context);
  if (!adult) return withoutAdult;
  const { rows: people } = await readTable(adult, ["sex", "marital-status", "income"]);
  const path = join(context.out, "adult-bits.csv");
  const facts = people.map(([sex, status, income]) =>
    [sex === "Male", status.startsWith("Married"), income === ">50K"].map(Number),
  );
  await writeTable(path, ["male", "married", "over 50K"], [facts]);

  const learned = await runCli<{ points: { rate: number }[] }>(["train", "--data", path]);
  const proven = await runCli<{ points: { leakage: number; distortion: number; certificate: Certificate }[] }>([
    "bound",
    "--data",
    path,
  ]);
  // train lists one leakage after another, and bound one distortion after another.
  const optima = proven.result.points.toSorted((a, b) => a.leakage - b.leakage);
  const rows = optima.map(({ leakage, distortion, certificate }, i) => {
    const { rate } = learned.result.points[i];
    return { leakage, distortion, learned: rate, optimal: certificate.upper, "gap (bits)": rate - certificate.lower };
  });
  return {
    tables: [{ title: "train --data against bound --data: male, married and over 50K in the Adult census", rows }],
  };
}
