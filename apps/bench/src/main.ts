import { mkdir } from "node:fs/promises";
import { Command } from "commander";
import { codesSuites } from "./codes/suites.ts";
import { dpSuites } from "./dp/suites.ts";
import { funnelSuites } from "./funnel/suites.ts";
import { gapSuites } from "./gap/suites.ts";
import { lwpirSuites } from "./lwpir/suites.ts";
import { retrievalSuites } from "./retrieval/suites.ts";

const suites = [...lwpirSuites, ...retrievalSuites, ...codesSuites, ...gapSuites, ...funnelSuites, ...dpSuites];

const program = new Command("bench")
  .argument("[suites...]")
  .option("--quick")
  .option("--data <folder>")
  .option("--out <folder>", "", "bench-results")
  .parse();
const { quick = false, out, data } = program.opts();
await mkdir(out, { recursive: true });
for (const suite of suites.filter(({ name }) => program.args.includes(name))) {
  const outcome = await suite.run({ quick, out, data });
  if ("skipped" in outcome) console.log(outcome.skipped);
  else
    for (const { title, rows } of outcome.tables) {
      console.log(title);
      console.table(rows);
    }
}
