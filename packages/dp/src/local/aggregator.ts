import { parseStored, stringifyStored } from "@lwpir/infotheory/stored";
import { checkWhole } from "../checks.ts";
import { calibrate, type RawEstimate } from "./calibrate.ts";
import { protocolFor } from "./mechanisms.ts";
import { checkSame, groupsOf, resolveSettings, type Parameters, type Settings } from "./parameters.ts";
import { project } from "./project.ts";
import type { Reports } from "./reports.ts";

/** All that is kept of any number of reports. It is plain data, which a worker can post. */
export interface Aggregate {
  readonly parameters: Parameters;
  /** How many reports were added. */
  readonly reports: number;
  readonly counts: ArrayLike<number>;
}

/** The side that collects reports, in memory that does not grow with their number. Whatever it refuses changes nothing. */
export interface Aggregator extends Aggregate {
  /** Adds reports that were made with the same parameters. */
  add(reports: Reports): void;
  /** Adds all that another aggregator with the same parameters has collected. */
  merge(other: Aggregate): void;
  /** The share of people who hold each item, calibrated: no share is negative, and they sum to 1. */
  estimate(): Float64Array;
  /** The unbiased shares, which can be negative, with their standard errors. */
  rawEstimate(): RawEstimate;
  /** The standard error that each unbiased share has if the true shares are `frequencies`. */
  standardErrors(frequencies: Float64Array): Float64Array;
  /** The aggregate as text, for `restoreAggregator`. */
  serialize(): string;
}

/** Throws unless `words` holds `count` reports that a client could have made. */
function checkReports({ count, words }: Reports, largest: readonly number[]): void {
  checkWhole("the count of reports", count, 0);
  if (words.length !== count * largest.length) {
    throw new RangeError(`${count} reports must have ${count * largest.length} words, but these have ${words.length}`);
  }
  for (let w = 0; w < largest.length; w++) {
    const limit = largest[w];
    if (limit === 0xffffffff) continue;
    for (let i = w; i < words.length; i += largest.length) {
      if (words[i] > limit) throw new RangeError(`a report holds ${words[i]} where the most possible is ${limit}`);
    }
  }
}

/** An aggregator with no reports yet. */
export function createAggregator(settings: Settings): Aggregator {
  const parameters = resolveSettings(settings);
  const protocol = protocolFor(parameters);
  const counts = new Float64Array(protocol.counters);
  let n = 0;
  // Comparing long lists of labels for every batch of one client would cost more than counting it.
  let accepted = parameters;

  function standardErrors(frequencies: Float64Array): Float64Array {
    const holders = frequencies.map((share) => n * Math.min(1, Math.max(0, share)));
    return protocol.variances(holders, counts, n).map((variance) => Math.sqrt(variance) / n);
  }

  function rawEstimate(): RawEstimate {
    if (n === 0) throw new RangeError("there are no reports to estimate from");
    const holders = protocol.decode(counts, n);
    const frequencies = holders.map((held) => held / n);
    const estimate = { frequencies, standardErrors: standardErrors(frequencies), reports: n };
    const sizes = protocol.groupSizes?.(holders, counts, n) ?? [];
    const groups = sizes.length > 1 ? groupsOf(parameters) : [];
    if (groups.length < 2) return estimate;
    const shares = project(sizes.map((size) => size / n));
    return { ...estimate, groups: groups.map((items, g) => ({ items, share: shares[g] })) };
  }

  return {
    parameters,
    counts,
    get reports() {
      return n;
    },
    add(reports) {
      if (reports.parameters !== accepted) checkSame(reports.parameters, parameters);
      accepted = reports.parameters;
      checkReports(reports, protocol.largestReport);
      protocol.tally(reports.words, counts);
      n += reports.count;
    },
    merge(other) {
      checkSame(other.parameters, parameters);
      checkWhole("the number of reports", other.reports, 0);
      checkWhole("the number of counters", other.counts?.length, counts.length, counts.length);
      for (let i = 0; i < counts.length; i++) checkWhole("a counter", other.counts[i], 0, other.reports);
      for (let i = 0; i < counts.length; i++) counts[i] += other.counts[i];
      n += other.reports;
    },
    estimate: () => calibrate(rawEstimate()),
    rawEstimate,
    standardErrors,
    serialize: () => stringifyStored("lwpir-ldp-aggregate", { parameters, reports: n, counts: Array.from(counts) }),
  };
}

/** Opens an aggregator that `serialize` saved. */
export function restoreAggregator(text: string): Aggregator {
  const aggregate = parseStored<Aggregate>("lwpir-ldp-aggregate", text);
  const aggregator = createAggregator(aggregate.parameters);
  aggregator.merge(aggregate);
  return aggregator;
}
