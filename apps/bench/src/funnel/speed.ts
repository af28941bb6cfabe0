import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { bottleneckCurve, privacyFunnel } from "@lwpir/funnel";
import {
  estimateInformation,
  jointEntropy,
  jointFromWeights,
  mutualInformation,
  normalize,
  range,
  rateDistortionPoint,
  seededRandom,
  sum,
  type Joint,
} from "@lwpir/infotheory";
import { medianSeconds, runPython, timed } from "../measure.ts";
import type { Context, Outcome, ResultTable } from "../suite.ts";

const random = seededRandom(1);

/** A table drawn uniformly from all those of its shape. */
function randomTable(height: number, width: number): Joint {
  const weights = new Float64Array(height * width).map(() => -Math.log(1 - random.uniform()));
  return jointFromWeights(["x", "y"], [height, width], weights);
}

async function besidePeers({ quick, out }: Context): Promise<ResultTable> {
  const [table, joint] = [randomTable(1000, 1000), randomTable(150, 8)];
  const [x, y] = range(2).map(() => new Int32Array(1e6).map(() => random.below(1000)));
  const [fewX, fewY] = [x, y].map((labels) => labels.map((label) => label % 10));
  const grid = range(256).map((i) => (i - 127.5) / 32);
  const source = normalize(grid.map((value) => Math.exp(-(value ** 2) / 2)));
  const costs = grid.map((a) => grid.map((b) => (a - b) ** 2));
  const curve = (): ReturnType<typeof bottleneckCurve>["randomised"] =>
    bottleneckCurve(joint, { input: "x", relevant: "y" }, { points: 30 }).randomised;
  const jobs: Record<string, [string, () => number]> = {
    table: ["Mutual information, 1000×1000 table", () => mutualInformation(table, "x", "y")],
    samples: ["The same from 10⁶ samples", () => estimateInformation(x, y).mutualInformation],
    fewLabels: ["The same with 10×10 labels", () => estimateInformation(fewX, fewY).mutualInformation],
    rateDistortion: [
      "Rate + 2·distortion, 256×256, certified to 1e-5",
      () => rateDistortionPoint(source, costs, 2, { tolerance: 1e-5 }).certificate.upper,
    ],
    bottleneck: [
      "Bottleneck, 150×8: mean Lagrangian of 30 points",
      () => sum(curve().map((point) => point.compressionBits - point.beta * point.relevanceBits)) / 30,
    ],
  };

  const runs = quick ? 1 : 21;
  const folder = await mkdtemp(join(out, "inputs-"));
  const betas = Float64Array.from(curve(), ({ beta }) => beta);
  const inputs = { table: table.p, joint: joint.p, x, y, source, costs: new Float64Array(costs.flat()), betas };
  for (const [name, { buffer }] of Object.entries(inputs))
    await writeFile(join(folder, `${name}.bin`), new Uint8Array(buffer));
  const peers = runPython<Record<string, [number, number]>>(new URL("../../peers/measures.py", import.meta.url), [
    folder,
    String(runs),
  ]);
  const secondsOf = (script: string): number | undefined =>
    runPython<number>(new URL(`../../peers/${script}.py`, import.meta.url), [folder]);
  const libraries: Record<string, [name: string, seconds?: number]> = {
    samples: ["scikit-learn", secondsOf("sklearn_information")],
    bottleneck: ["embo", secondsOf("embo_curve")],
  };
  await rm(folder, { recursive: true });

  const rows = [];
  for (const [key, [job, work]] of Object.entries(jobs)) {
    const ours = { job, bits: work(), ms: 1000 * (await medianSeconds(work, runs)) };
    const [library, seconds] = libraries[key] ?? [];
    const third = !!seconds && { [`speed-up on ${library}`]: (1000 * seconds) / ours.ms };
    const peer = peers?.[key];
    rows.push(
      peer
        ? { ...ours, "peer bits": peer[1], "peer ms": 1000 * peer[0], "speed-up": (1000 * peer[0]) / ours.ms, ...third }
        : ours,
    );
  }
  return {
    title: `Median of ${runs} runs; the peer is NumPy with SciPy${peers ? "" : ", which is not installed"}`,
    rows,
  };
}

async function funnelGrowth({ quick }: Context): Promise<ResultTable> {
  const sizes = { greedy: quick ? [200, 2000] : [200, 2000, 6000], best: quick ? [100] : [200, 2000] };
  const rows = [];
  for (const method of ["greedy", "best"] as const) {
    for (const values of sizes[method]) {
      const joint = randomTable(values, 10);
      const utility = jointEntropy(joint, "x") - 1;
      const { result, seconds } = await timed(() =>
        privacyFunnel(joint, { public: "x", private: "y" }, utility, { method }),
      );
      rows.push({ job: `${method}, giving up 1 bit`, values, seconds, "leakage bits": result.leakageBits });
      if (method !== "greedy") continue;
      const all = await timed(() => privacyFunnel(joint, { public: "x", private: "y" }, 0, { method }));
      rows.push({
        job: "greedy, down to one group",
        values,
        seconds: all.seconds,
        "leakage bits": all.result.leakageBits,
      });
    }
  }
  return { title: "The funnel on random tables with 10 private values", rows };
}

/** Times the measures and the funnel. */
export async function speed(context: Context): Promise<Outcome> {
  return { tables: [await besidePeers(context), await funnelGrowth(context)] };
}
