import { fileURLToPath } from "node:url";
import { medianSeconds, runCli, runNode } from "../measure.ts";
import type { Context, Outcome, ResultTable } from "../suite.ts";
import { FEATURES, type Feature } from "./features.ts";

const child = fileURLToPath(new URL("child.js", import.meta.url));

type Cost = { seconds: number; megabytes: number };

async function throughLibrary(feature: Feature, size: number): Promise<Cost> {
  const { result, megabytes } = await runNode<number>([child, `${FEATURES.indexOf(feature)}`, `${size}`]);
  return { seconds: result, megabytes };
}

/** Times every feature at three sizes, or at the smallest when `quick`. */
export async function scaling({ quick, out }: Context): Promise<Outcome> {
  const routes = {
    "Through the library, in a fresh process; memory includes the input": throughLibrary,
    "Through the CLI, as a whole process": async (feature: Feature, size: number): Promise<Cost> =>
      runCli(await feature.command(size, out)),
  };
  const tables: ResultTable[] = [];
  for (const [title, cost] of Object.entries(routes)) {
    const rows = [];
    for (const feature of FEATURES) {
      const [small, large] = feature.sizes;
      const sizes = quick ? [small] : [small, large, 10 * large];
      const costs: Cost[] = [];
      for (const size of sizes) costs.push(await cost(feature, size));
      const named = (unit: string, key: keyof Cost): [string, number][] =>
        costs.map((each, i) => [`${["small", "large", "10×"][i]} (${unit})`, each[key]]);
      rows.push({
        feature: feature.name,
        sizes: `${sizes.join(", ")} ${feature.unit}`,
        ...Object.fromEntries([...named("s", "seconds"), ...named("MB", "megabytes")]),
        ...(!quick && {
          "time grows as power": Math.log10(costs[2].seconds / costs[1].seconds),
          "the algorithm's power": feature.order,
        }),
      });
    }
    tables.push({ title, rows });
  }
  const bare = await medianSeconds(() => runNode(["--print", "0"]));
  tables.push({ title: "For comparison", rows: [{ process: "Node, doing nothing", seconds: bare }] });
  return { tables };
}
