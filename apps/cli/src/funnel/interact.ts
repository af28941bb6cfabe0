import { compareRounds, interact, type Interaction, type Protocol } from "@lwpir/funnel";
import { jointEntropy, mutualInformation, range, type Joint } from "@lwpir/infotheory";
import { tableMechanism } from "@lwpir/infotheory/mechanism";
import type { Series } from "@lwpir/io/plot";
import { saveMechanism, savePlot } from "../files.ts";
import { print } from "../output.ts";
import { withProgress } from "../progress.ts";
import { checkApart, freshName, jointOf, readGroups, type Groups } from "./groups.ts";
import type { FunnelOptions } from "./options.ts";
import { bitsTable, rowsLine, utilitiesToPlot } from "./report.ts";

interface Options extends FunnelOptions {
  readonly publicA: string[];
  readonly privateA: string[];
  readonly publicB: string[];
  readonly privateB: string[];
  readonly utility: number[];
  readonly seed: number;
}

const PLOT_POINTS = 6;

/** A protocol, under its number of rounds. */
type Found = Interaction & { readonly rounds: number };

/** One round and two for a single utility, and otherwise one round for each utility. */
async function search(
  source: Joint,
  utility: readonly number[],
  { method, seed }: Options,
  onProgress: (fraction: number) => void,
): Promise<Found[]> {
  const options = { method, seed, onProgress };
  if (utility.length > 1) return [{ rounds: utility.length, ...(await interact(source, utility, options)) }];
  const { oneRound, twoRounds } = await compareRounds(source, utility[0], options);
  return [
    { rounds: 1, ...oneRound },
    { rounds: 2, ...twoRounds },
  ];
}

/** Sum leakage against B's log-loss, as A's utilities are scaled from what B knows alone up to everything. */
async function curves(source: Joint, options: Options, report: (fraction: number) => void): Promise<Series[]> {
  const [known, all] = [mutualInformation(source, "x1", "x2"), jointEntropy(source, "x1")];
  const most = Math.max(...options.utility.filter((_, round) => round % 2 === 0));
  const points: Found[][] = [];
  for (const target of utilitiesToPlot(known, all, PLOT_POINTS)) {
    const utility = options.utility.map((bits, round) => (round % 2 ? bits : target * (most ? bits / most : 1)));
    points.push(await search(source, utility, options, (fraction) => report((points.length + fraction) / PLOT_POINTS)));
  }
  return points[0].map(({ rounds }, i) => ({
    name: rounds === 1 ? "1 round" : `${rounds} rounds`,
    kind: "line",
    points: points.map((found) => [found[i].distortion1, found[i].sumLeakage]),
  }));
}

/** Saves one mechanism for each round. It reads the speaker's public columns and the earlier messages. */
async function saveRounds(
  prefix: string,
  protocol: Protocol,
  { groups }: Groups<"x1" | "y1" | "x2" | "y2">,
): Promise<string[]> {
  const message = (k: number): string => freshName(`message${k + 1}`, Object.values(groups));
  const paths: string[] = [];
  let level = [{ node: protocol, said: [] as string[] }];
  for (let round = 0; level.length > 0; round++) {
    const [own, hidden] = level[0].node.speaker === "A" ? [groups.x1, groups.y1] : [groups.x2, groups.y2];
    const values = own.values();
    const outputs = level.reduce((most, { node }) => Math.max(most, node.channel.outputs), 0);
    const mechanism = tableMechanism({
      hides: hidden.columns,
      reads: [...own.columns, ...range(round).map(message)],
      writes: [message(round)],
      inputs: level.flatMap(({ said }) => values.map((value) => [...value, ...said])),
      outputs: range(outputs).map((output) => [String(output)]),
      channel: level.flatMap(({ node }) => node.channel.rows),
    });
    paths.push(`${prefix}-${round + 1}.json`);
    await saveMechanism(paths[round], mechanism);
    level = level.flatMap(({ node, said }) =>
      (node.replies ?? []).flatMap((reply, u) => (reply ? [{ node: reply, said: [...said, String(u)] }] : [])),
    );
  }
  return paths;
}

/** Runs `funnel interact`. */
export async function converse(path: string, options: Options): Promise<void> {
  const roles = { x1: options.publicA, y1: options.privateA, x2: options.publicB, y2: options.privateB };
  const data = await readGroups(path, roles, options);
  checkApart(data.groups.x1, data.groups.y1, "--public-a and --private-a");
  checkApart(data.groups.x2, data.groups.y2, "--public-b and --private-b");
  const source = jointOf(data);

  const found = await withProgress("Searching", (report) => search(source, options.utility, options, report));
  const best = found.reduce((leader, rival) => (rival.sumLeakage < leader.sumLeakage - 1e-9 ? rival : leader));
  const files = options.out ? await saveRounds(options.out, best.protocol, data) : [];
  if (options.plot) {
    await savePlot(options.plot, {
      title: "What the two agents leak",
      x: { label: "B's log-loss on A's public columns (bits)" },
      y: { label: "Sum leakage L₁ + L₂ (bits)" },
      series: await withProgress("Tracing the curve", (report) => curves(source, options, report)),
    });
  }

  const protocols = found.map(({ protocol, ...figures }) => ({ first: protocol.speaker, ...figures }));
  print(
    options,
    { protocols, rounds: best.rounds, files, rows: data.rows, skippedRows: data.skippedRows },
    bitsTable([
      ["Rounds", "first", "A leaks", "B leaks", "sum", "B's log-loss", "A's log-loss"],
      ...protocols.map((p) => [p.rounds, p.first, p.leakage1, p.leakage2, p.sumLeakage, p.distortion1, p.distortion2]),
    ]),
    `All are in bits. ${rowsLine(data)}`,
    files.length > 0 && `Saved ${files.join(", ")}. Agent ${best.protocol.speaker} speaks first.`,
  );
}
