import { rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { range, seededRandom } from "@lwpir/infotheory";
import { streamTable, writeTable } from "@lwpir/io/table";
import { solveGap } from "@lwpir/theory/gap";
import { medianSeconds, runCli, runPython, timed } from "../measure.ts";
import type { Context, Outcome, ResultTable } from "../suite.ts";

const PEER = new URL("../../peers/gap.py", import.meta.url);
const BUDGET = 0.1;
/** Past this many public values, the plain program is too large to be worth building. */
const LARGEST_FOR_PEER = 200;
const PEER_SECONDS = 10;

async function solver({ quick, out }: Context): Promise<ResultTable> {
  const rows = [];
  for (const inputs of quick ? [30, 1000] : [30, 100, 200, 1000, 10_000]) {
    const random = seededRandom(inputs);
    const joint = range(inputs).map(() => range(10).map(() => -Math.log(1 - random.uniform())));
    const { accuracy } = await solveGap({ joint }, BUDGET);
    const seconds = await medianSeconds(() => solveGap({ joint }, BUDGET), 3);
    const independent =
      inputs <= (quick ? 100 : 1000) && (await timed(() => solveGap({ joint, independent: true }, BUDGET)));

    const file = join(out, "gap-joint.json");
    await writeFile(file, JSON.stringify(joint));
    const args = [file, String(BUDGET), String(PEER_SECONDS)];
    const [peerSeconds, peerAccuracy] =
      (inputs <= LARGEST_FOR_PEER && runPython<[number, number | null]>(PEER, args)) || [];
    await rm(file);
    rows.push({
      "public values": inputs,
      seconds,
      "HiGHS seconds": peerSeconds === undefined ? "not run" : peerAccuracy ? peerSeconds : `over ${PEER_SECONDS}`,
      "times as fast": peerSeconds && peerAccuracy ? peerSeconds / seconds : "",
      "difference in accuracy": peerAccuracy ? Math.abs(peerAccuracy - accuracy) : "",
      "independent form, seconds": independent ? independent.seconds : "not run",
    });
  }
  return { title: `The exact solver: 10 private values, 0/1 distortion, dependent form, budget ${BUDGET}`, rows };
}

/** Writes a table whose `job` depends on `sex`, by repeating one block of rows. */
async function writeStaff(path: string, rows: number): Promise<void> {
  const random = seededRandom(1);
  const block = range(10_000).map(() => {
    const sex = random.below(2);
    return [18 + random.below(50), `job${random.below(10) + 4 * sex}`, `site${random.below(5)}`, "FM"[sex]];
  });
  await writeTable(
    path,
    ["age", "job", "site", "sex"],
    range(rows / block.length).map(() => block),
  );
}

async function applying({ quick, out }: Context): Promise<ResultTable> {
  const [data, mechanism, released] = ["gap-staff.csv", "gap-staff.json", "gap-released.csv"].map((name) =>
    join(out, name),
  );
  const large = quick ? 200_000 : 10_000_000;
  const cases = [
    { command: "solve", columns: "job,site", count: large / 10 },
    { command: "solve", columns: "job,site", count: large },
    ...(quick ? [] : [{ command: "train", columns: "age,job,site", count: large / 10 }]),
  ];
  const rows = [];
  for (const { command, columns, count } of cases) {
    await writeStaff(data, 10_000);
    const brief = command === "train" ? ["--steps", "50"] : [];
    await runCli([
      "gap",
      command,
      data,
      "--public",
      columns,
      "--private",
      "sex",
      "--distortion",
      "0.1",
      "--out",
      mechanism,
      ...brief,
    ]);
    await writeStaff(data, count);
    const reading = await timed(async () => {
      for await (const batch of streamTable(data)) void batch;
    });
    const { seconds, megabytes } = await runCli(["apply", mechanism, data, "--out", released]);
    rows.push({
      mechanism: command === "train" ? "network" : "table",
      rows: count,
      "reading seconds": reading.seconds,
      "apply seconds": seconds,
      "share of reading's speed": reading.seconds / seconds,
      "peak MB": megabytes,
    });
  }
  await Promise.all([data, mechanism, released].map((path) => rm(path)));
  return { title: "apply as a whole process, on four columns, beside only reading them", rows };
}

/** The speed of `solveGap` and of `apply`. */
export async function speed(context: Context): Promise<Outcome> {
  return { tables: [await solver(context), await applying(context)] };
}
