import { secureRandom, type Random } from "@lwpir/infotheory";
import { domainSize, isPosition, itemIndex, type Item } from "./domain.ts";
import { protocolFor } from "./mechanisms.ts";
import { resolveSettings, type Parameters, type Settings } from "./parameters.ts";
import type { Reports } from "./reports.ts";

/** The side that runs on a person's own device. */
export interface Client {
  readonly parameters: Parameters;
  /** The size of one report. */
  readonly reportBytes: number;
  /** One report of one person's item. Each call spends ε again, so keep the report if it may need to be resent. */
  randomize(item: Item): Reports;
  /** One report for each of many people, in their order. */
  randomizeAll(items: ArrayLike<Item>): Reports;
  /** The same reports in batches of about `bytes` each, so that they need not all be in memory. */
  batches(items: ArrayLike<Item>, bytes?: number): Generator<Reports>;
}

/** Work goes in pieces of this many words, which stay in the processor's cache. */
const PIECE = 16_384;

/** A client. Values outside the domain are refused. `random` is secure unless given: a seeded one protects nobody. */
export function createClient(settings: Settings, random: Random = secureRandom()): Client {
  const parameters = resolveSettings(settings);
  const protocol = protocolFor(parameters);
  const k = domainSize(parameters.domain);
  const indexOf = itemIndex(parameters.domain);
  const length = protocol.largestReport.length;
  const positions = new Int32Array(Math.ceil(PIECE / length));

  function randomizeRange(items: ArrayLike<Item>, from: number, to: number): Reports {
    // Text is array-like too, and would be taken for its letters.
    if (typeof items === "string") throw new RangeError("items must be a list; use randomize for a single one");
    const words = new Uint32Array((to - from) * length);
    for (let start = from; start < to; start += positions.length) {
      const count = Math.min(positions.length, to - start);
      for (let i = 0; i < count; i++) {
        const item = items[start + i];
        // Calling the closure for every item would take as long as randomizing it.
        positions[i] = isPosition(item, k) ? item : indexOf(item);
      }
      const offset = (start - from) * length;
      protocol.randomize(positions.subarray(0, count), words.subarray(offset, offset + count * length), random);
    }
    return { parameters, count: to - from, words };
  }

  return {
    parameters,
    reportBytes: 4 * length,
    randomize: (item) => randomizeRange([item], 0, 1),
    randomizeAll: (items) => randomizeRange(items, 0, items.length),
    *batches(items, bytes = 4 * PIECE) {
      const step = Math.max(1, Math.floor(bytes / (4 * length)));
      for (let from = 0; from < items.length; from += step) {
        yield randomizeRange(items, from, Math.min(items.length, from + step));
      }
    },
  };
}
