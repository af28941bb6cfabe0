import type { Series } from "@lwpir/io/plot";
import { adultCsv, withoutAdult } from "../adult.ts";
import { runCli } from "../measure.ts";
import type { Context, Outcome, ResultTable } from "../suite.ts";

const FUNNELS = [
  ["education,marital-status", "income", 3.55],
  ["education,marital-status", "income", 4.26],
  ["age,sex", "workclass", 4.94],
  ["age,sex", "workclass", 5.93],
] as const;

const AGENTS = "--public-a age,sex --private-a workclass --public-b race,sex --private-b income".split(" ");

interface Comparison {
  readonly protocols: readonly { readonly distortion1: number; readonly sumLeakage: number }[];
}

async function funnels(csv: string, quick: boolean): Promise<ResultTable> {
  const rows = [];
  for (const [shown, hidden, utility] of FUNNELS.slice(quick ? 3 : 0)) {
    const args = ["funnel", "solve", csv, "--public", shown, "--private", hidden, "--utility", String(utility)];
    const greedy = await runCli<{ leakageBits: number }>([...args, "--method", "greedy"]);
    const best = await runCli<{ leakageBits: number }>(args);
    rows.push({
      public: shown,
      private: hidden,
      "utility bits": utility,
      "greedy bits": greedy.result.leakageBits,
      "best bits": best.result.leakageBits,
    });
  }
  return { title: "Leakage of the privacy funnel, on all 32,561 rows", rows };
}

/** The funnel's two methods, and the census experiment of Moraffah and Sankar. */
export async function census(context: Context): Promise<Outcome> {
  const csv = await adultCsv(context);
  if (!csv) return withoutAdult;
  const rows = [];
  const series: Series[] = [];
  for (const method of ["greedy", "best"]) {
    const results: Comparison[] = [];
    for (const utility of context.quick ? [6.5] : [3, 4, 5, 5.5, 6, 6.25, 6.5, 6.58]) {
      const { result } = await runCli<Comparison>([
        "funnel",
        "interact",
        csv,
        ...AGENTS,
        "--utility",
        String(utility),
        "--method",
        method,
      ]);
      const [one, two] = result.protocols;
      rows.push({
        method,
        "utility bits": utility,
        "one round bits": one.sumLeakage,
        "two rounds bits": two.sumLeakage,
      });
      results.push(result);
    }
    ["One round", "Two rounds"].forEach((name, i) => {
      const points = results.map(({ protocols }) => [protocols[i].distortion1, protocols[i].sumLeakage] as const);
      series.push({ name: `${name}, ${method}`, kind: method === "best" ? "line" : "dashed", points });
    });
  }
  const title = "Sum leakage when A shares age and sex but hides work class, and B knows race and sex but hides income";
  return {
    tables: [await funnels(csv, context.quick), { title, rows }],
    charts: {
      "census-interaction": {
        title: "One round against two on the Adult census",
        x: { label: "B's log-loss on age and sex (bits)" },
        y: { label: "Sum leakage (bits)" },
        series,
      },
    },
  };
}
