import { entropy, entropyTerm, max, normalize, range, sum, uniform, type Distribution } from "@lwpir/infotheory";
import type { Leakage } from "../report.ts";
import { indexNames, MAX_FILES } from "./database.ts";
import { bucketsOf, groupByPrior, type Layout } from "./layout.ts";
import { bucketSize, LEAKAGE_TOLERANCE, type CodecScheme } from "./scheme.ts";

/** The most places that files take in all the buckets of a plan together. */
const MAX_PLACES = 5 * MAX_FILES;

/** One of the questions that a client can ask. */
export interface Query {
  /** The files that it asks for. */
  readonly indices: readonly number[];
  /** Index of the codec that compresses them. */
  readonly codec: number;
  /** P(query | file), which is the same for each of its files, and 0 for all others. */
  readonly chance: number;
}

/** A scheme's queries over one database. They are numbered from 0. */
export interface Plan {
  readonly files: number;
  readonly layouts: readonly Layout[];
  /** How often each file is wanted. Without it, all are alike. */
  readonly prior?: Distribution;
  readonly queries: number;
  query(number: number): Query;
  /** The query for a file. `below(n)` must give a uniform whole number under n. */
  draw(file: number, below: (n: number) => number): number;
}

/** How often files are wanted: by name if `names` is given, and otherwise in the database's order. */
export interface Popularity {
  readonly weights: ArrayLike<number>;
  readonly names?: readonly string[];
}

/** The prior over a database's files. Every file must have exactly one weight. */
export function priorOf({ weights, names }: Popularity, files: number, keys?: readonly string[]): Distribution {
  if (weights.length !== files) {
    throw new RangeError(`the prior has ${weights.length} weights, but the database has ${files} files`);
  }
  if (!names) return normalize(weights);
  const rows = indexNames(names);
  return normalize(
    Array.from({ length: files }, (_, file) => {
      const key = keys?.[file] ?? String(file);
      const row = rows.get(key.normalize());
      if (row === undefined) throw new RangeError(`the prior has no weight for ${JSON.stringify(key)}`);
      return weights[row];
    }),
  );
}

/** The plan that draws one of `layouts` by weight, and then one of its buckets that holds the file. */
export function planOf(files: number, layouts: readonly Layout[], prior?: Distribution): Plan {
  const total = sum(layouts.map(({ weight }) => weight));
  let queries = 0;
  const parts = layouts.map((layout) => {
    const buckets = bucketsOf(layout, files);
    queries += buckets.count;
    return { ...layout, buckets, first: queries - buckets.count };
  });
  const places = files * sum(parts.map(({ buckets }) => buckets.copies));
  if (places > MAX_PLACES)
    throw new RangeError(`the buckets hold ${places} files in all, but the limit is ${MAX_PLACES}`);
  return {
    files,
    layouts,
    prior,
    queries,
    query(number) {
      const { buckets, first, codec, weight } = parts[parts.findLastIndex(({ first }) => first <= number)];
      return { indices: buckets.members(number - first), codec, chance: weight / total / buckets.copies };
    },
    draw(file, below) {
      let ticket = parts.length > 1 ? below(total) : 0;
      const { buckets, first } = parts[parts.findIndex(({ weight }) => (ticket -= weight) < 0)];
      return first + buckets.holding(file, below(buckets.copies));
    },
  };
}

/**
 * A plan's leakage, in time linear in its buckets' sizes. `worstGuess` covers even the queries that the prior says
 * are never asked, so no prior can make it smaller than 1 over the smallest bucket.
 */
export function planLeakage(plan: Plan, prior = plan.prior ?? uniform(plan.files)): Leakage {
  let [guess, worstGuess, equivocation, peaks] = [0, 0, 0, 0];
  for (let number = 0; number < plan.queries; number++) {
    const { indices, chance } = plan.query(number);
    const masses = indices.map((file) => prior[file]);
    const [mass, top] = [sum(masses), max(masses)];
    guess += chance * top;
    worstGuess = Math.max(worstGuess, mass > 0 ? top / mass : 0, 1 / indices.length);
    equivocation += chance * (sum(masses.map(entropyTerm)) - entropyTerm(mass));
    peaks += chance;
  }
  return {
    guess: Math.min(guess, worstGuess),
    worstGuess,
    mutualInformation: Math.max(0, entropy(prior) - equivocation),
    maximal: Math.max(0, Math.log2(peaks)),
  };
}

/** The mean number of files in the answer, when all files are wanted alike. */
export function meanBucket(plan: Plan): number {
  const queries = range(plan.queries).map(plan.query);
  return sum(queries.map(({ indices, chance }) => chance * indices.length ** 2)) / plan.files;
}

/** Splits a database of `files` files into the scheme's buckets. Throws if no split meets the scheme's budget. */
export function planFor(scheme: CodecScheme, files: number, prior?: Distribution): Plan {
  const { leakage, average } = scheme.budget;
  if (files !== (scheme.files ?? files)) {
    throw new RangeError(`the scheme is designed for ${scheme.files} files, but the database has ${files}`);
  }
  if (!(files >= bucketSize(leakage) && files <= MAX_FILES)) {
    throw new RangeError(
      `the database has ${files} files, but leakage ${leakage} needs from ${bucketSize(leakage)} to ${MAX_FILES}`,
    );
  }
  if (prior && max(prior) > leakage + LEAKAGE_TOLERANCE) {
    throw new RangeError(
      `the most popular file has probability ${max(prior)}, so no scheme leaks as little as ${leakage} under this prior`,
    );
  }
  const layouts = scheme.parts.map(({ size, ...share }): Layout => {
    if (prior) return { ...share, kind: "groups", bucketOf: groupByPrior(prior, average ? 1 / size : leakage) };
    return { ...share, kind: average && scheme.files ? "windows" : "runs", size };
  });
  const plan = planOf(files, layouts, prior);
  const reached = planLeakage(plan)[average ? "guess" : "worstGuess"];
  if (reached > leakage + LEAKAGE_TOLERANCE) {
    throw new RangeError(`the scheme's buckets leak ${reached} on this database, above its budget of ${leakage}`);
  }
  return plan;
}
