import { bottleneck, bottleneckCurve, type BottleneckCurve, type BottleneckPoint } from "@lwpir/funnel";
import type { Series } from "@lwpir/io/plot";
import { savePlot } from "../files.ts";
import { print } from "../output.ts";
import { checkApart, jointOf, readGroups } from "./groups.ts";
import type { FunnelOptions } from "./options.ts";
import { saveRelease } from "./release.ts";
import { bitsTable, rowsLine } from "./report.ts";

interface Options extends FunnelOptions {
  readonly input: string[];
  readonly relevant: string[];
  readonly relevance?: number;
}

const roles = { input: "x", relevant: "y" };
const HEADINGS = ["Clusters", "compression (bits)", "relevance (bits)"];

const pointOf = ({ compressionBits, relevanceBits }: BottleneckPoint): [number, number] => [
  compressionBits,
  relevanceBits,
];

function seriesOf({ merged, randomised }: BottleneckCurve, chosen?: BottleneckPoint): Series[] {
  const series: Series[] = [
    { name: "Merged", kind: "line", points: merged.map(pointOf) },
    { name: "Randomised", kind: "line", points: randomised.map(pointOf) },
    { name: "This mechanism", kind: "dots", points: chosen ? [pointOf(chosen)] : [] },
  ];
  return series.filter(({ points }) => points.length > 0);
}

/** Runs `funnel bottleneck`. */
export async function compress(path: string, options: Options): Promise<void> {
  const { relevance, method, out, plot } = options;
  if (out && relevance === undefined) throw new RangeError("--out needs --relevance, to choose one mechanism");
  const data = await readGroups(path, { x: options.input, y: options.relevant }, options);
  const { x, y } = data.groups;
  checkApart(x, y, "--input and --relevant");
  const joint = jointOf(data);

  const chosen = relevance === undefined ? undefined : bottleneck(joint, roles, relevance, { method });
  const curve = plot || !chosen ? bottleneckCurve(joint, roles, { method }) : undefined;
  if (out && chosen) await saveRelease(out, chosen, joint, x, y);
  if (plot && curve) {
    await savePlot(plot, {
      title: `Summarising ${x.columns.join(", ")} to tell ${y.columns.join(", ")}`,
      x: { label: "Compression I(X; U) (bits)" },
      y: { label: "Relevance I(Y; U) (bits)" },
      series: seriesOf(curve, chosen),
    });
  }

  const { rows, skippedRows } = data;
  if (chosen) {
    const { compressionBits, relevanceBits, outputs } = chosen;
    const result = { compressionBits, relevanceBits, outputs, rows, skippedRows };
    return print(options, result, bitsTable([HEADINGS, [outputs, ...pointOf(chosen)]]), rowsLine(data));
  }
  const some = curve?.merged.filter(({ clusters }, i) => i === 0 || Number.isInteger(Math.log2(clusters))) ?? [];
  const lines = some.map((point) => [point.clusters, ...pointOf(point)]);
  print(options, { ...curve, rows, skippedRows }, bitsTable([HEADINGS, ...lines]), rowsLine(data));
}
