import { join } from "node:path";
import { range, uniform, type Certificate } from "@lwpir/infotheory";
import { writeTable } from "@lwpir/io/table";
import { bitBlock, lowerHull, optimalQuantizers, type Frontier } from "@lwpir/theory";
import { runCli, timed } from "../measure.ts";
import type { Context, Outcome } from "../suite.ts";

/** Times `bound` from small to huge, and lists the proven quantisers of five fair bits. */
export async function boundsAtAnySize({ out, quick }: Context): Promise<Outcome> {
  const zipf = async (files: number): Promise<string[]> => {
    const path = join(out, `zipf-${files}.csv`);
    await writeTable(path, ["weight"], [range(files).map((m) => [1 / (m + 1)])]);
    return ["--prior", path];
  };
  const jobs: [files: number, length: string, leakage: string, distortion: string, prior?: "Zipf"][] = [
    [16, "20", "1/8", "1/8"],
    [16, "inf", "1/8", "1/8"],
    [1e6, "1024", "1/1000", "0.1"],
    [1e4, "64", "0.11", "0.3", "Zipf"],
    [16, "4096", "1/8", "1/8"],
    [5, "1", "1/5", "0.2"],
    [1e6, "1", "1/1000", "0.1"],
    [1e6, "inf", "2e-6", "0.1"],
    [1e7, "1024", "1/1000", "0.1"],
    [1e5, "64", "0.09", "0.3", "Zipf"],
  ];
  const rows = [];
  for (const [files, length, leakage, distortion, prior] of quick ? jobs.slice(0, 4) : jobs) {
    const args = ["bound", "--files", `${files}`, "--length", length, "--leakage", leakage, "--distortion", distortion];
    const { result, seconds, megabytes } = await runCli<{ certificate: Certificate; achieved?: { rate: number } }>([
      ...args,
      ...(prior ? await zipf(files) : []),
    ]);
    rows.push({
      files,
      length,
      prior: prior ?? "uniform",
      leakage,
      distortion,
      ...result.certificate,
      achieved: result.achieved?.rate ?? "",
      seconds,
      "peak MB": megabytes,
    });
  }
  const { result: hull, seconds } = await timed(() => {
    const best = optimalQuantizers(bitBlock(uniform(32)), "entropy") as Frontier;
    return lowerHull(range(4000).map((i) => best(i / 1000)));
  });
  return {
    tables: [
      { title: "lwpir bound on fair bits, as a whole process: rates in bits per bit", rows },
      {
        title: `The optimal quantisers of five fair bits, proven in ${seconds.toFixed(2)} s`,
        rows: hull.map(({ distortion, rate }) => ({ distortion, bits: 5 * rate })),
      },
    ],
  };
}
