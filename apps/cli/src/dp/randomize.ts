import {
  createClient,
  guarantee,
  randomizedResponse,
  type Coins,
  type Domain,
  type Item,
  type MechanismName,
  type Reports,
  type Settings,
} from "@lwpir/dp";
import { sum } from "@lwpir/infotheory";
import { bitColumn, numberColumn, quote, readList, streamTable, type Table } from "@lwpir/io/table";
import { writeFileAtomic } from "@lwpir/io/write";
import { list } from "../arguments.ts";
import { print, table, type OutputOptions } from "../output.ts";
import { readDomain } from "./domain.ts";
import { reportLines } from "./reports-file.ts";

interface Options extends OutputOptions {
  readonly column: string;
  readonly domain: string;
  readonly epsilon: number;
  readonly out: string;
  readonly mechanism?: MechanismName;
  readonly width?: number;
  readonly heavy?: string;
  readonly block?: readonly string[];
  readonly sensitive?: string;
  readonly tier?: readonly { readonly epsilon: number; readonly items: string }[];
}

async function settingsOf(options: Options): Promise<Settings> {
  const { epsilon, mechanism, width, heavy, block, sensitive, tier } = options;
  const domain = await readDomain(options.domain);
  async function itemsOf(text: string): Promise<Item[]> {
    const labels = text.startsWith("@") ? await readList(text.slice(1)) : list(text.normalize());
    return labels.map((label) => (typeof domain === "number" && /^\d+$/.test(label) ? Number(label) : label));
  }
  return {
    domain,
    epsilon,
    mechanism,
    width,
    heavy: heavy === undefined ? undefined : await itemsOf(heavy),
    sensitive: sensitive === undefined ? undefined : await itemsOf(sensitive),
    blocks: block && (await Promise.all(block.map(itemsOf))),
    tiers: tier && (await Promise.all(tier.map(async (one) => ({ ...one, items: await itemsOf(one.items) })))),
  };
}

/** The way from a batch of one column to positions in the domain. A value outside it is refused, with its line. */
function positionReader(domain: Domain): (batch: Table) => Float64Array {
  const k = typeof domain === "number" ? domain : domain.length;
  const positions = typeof domain === "number" ? undefined : new Map(domain.map((label, item) => [label, item]));
  return (batch) => {
    const items = positions
      ? Float64Array.from(batch.rows, ([cell]) => positions.get(cell) ?? positions.get(cell.normalize()) ?? -1)
      : numberColumn(batch, batch.columns[0]);
    const bad = items.findIndex((item) => !(Number.isInteger(item) && item >= 0 && item < k));
    if (bad < 0) return items;
    const allowed = positions ? `the ${k} values in the --domain file` : `the whole numbers 0 to ${k - 1}`;
    throw new RangeError(
      `${batch.source}, line ${batch.lines[bad]}: ${quote(batch.rows[bad][0])} is outside the domain, which is ${allowed}`,
    );
  };
}

const absent = (skippedRows: number): string | false =>
  skippedRows > 0 && `People who took no part, because their cell is empty: ${skippedRows}.`;

/** `ldp randomize` */
export async function randomize(data: string, options: Options): Promise<void> {
  const client = createClient(await settingsOf(options));
  const { mechanism, domain, epsilon } = client.parameters;
  const positionsOf = positionReader(domain);
  // Every line repeats the parameters, so long ones call for long lines.
  const lineBytes = Math.max(2 ** 20, JSON.stringify(client.parameters).length);
  let [reports, skippedRows] = [0, 0];

  async function* batches(): AsyncGenerator<Reports> {
    let waiting: number[] = [];
    for await (const batch of streamTable(data, [options.column])) {
      reports += batch.rows.length;
      skippedRows += batch.skippedRows;
      for (const item of positionsOf(batch)) waiting.push(item);
      if (waiting.length * client.reportBytes < lineBytes) continue;
      yield* client.batches(waiting, 2 * lineBytes);
      waiting = [];
    }
    yield* client.batches(waiting, lineBytes);
  }

  await writeFileAtomic(options.out, reportLines(batches()));
  const { protects, reveals } = guarantee(client.parameters);
  print(
    options,
    { reports, skippedRows, mechanism, epsilon, reportBytes: client.reportBytes, protects, reveals },
    table([
      ["reports", `${reports} of ${client.reportBytes} bytes, in ${options.out}`],
      ["mechanism", mechanism],
      ["protects", protects],
      ["reveals", reveals],
    ]),
    absent(skippedRows),
  );
}

/** `ldp survey` */
export async function survey(
  data: string,
  options: OutputOptions & Coins & { readonly column: string },
): Promise<void> {
  const { epsilon, answer, estimate } = randomizedResponse(options);
  let [answers, yeses, skippedRows] = [0, 0, 0];
  for await (const batch of streamTable(data, [options.column])) {
    answers += batch.rows.length;
    yeses += sum(bitColumn(batch, options.column).map((bit) => Number(answer(bit === 1))));
    skippedRows += batch.skippedRows;
  }
  const { value, standardError } = estimate(yeses, answers);
  print(
    options,
    { value, standardError, epsilon, answers, yeses, skippedRows },
    table([
      ["said yes", `${yeses} of ${answers}`],
      ["estimated true share", value],
      ["standard error", standardError],
      ["ε of each answer", epsilon],
    ]),
    absent(skippedRows),
  );
}
