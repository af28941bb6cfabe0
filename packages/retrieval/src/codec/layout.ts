import { range, type Distribution } from "@lwpir/infotheory";
import * as z from "zod";
import { bucketSize, fileCountSchema, LEAKAGE_TOLERANCE, shareSchema } from "./scheme.ts";

/** Validates a `Layout`. */
export const layoutSchema = z.discriminatedUnion("kind", [
  shareSchema.extend({ kind: z.literal(["runs", "windows"]), size: fileCountSchema }),
  shareSchema.extend({ kind: z.literal("groups"), bucketOf: z.array(z.int().min(0)) }),
]);

/**
 * The buckets of one part of a scheme: `runs` of consecutive files, the last of which takes the remainder; cyclic
 * `windows` of exactly `size` files, which overlap unless that divides the count; or any `groups`. None of the three
 * can list a file twice in a bucket, or leave one out, so a manifest cannot make a bucket look larger than it is.
 */
export type Layout = z.infer<typeof layoutSchema>;

/** A layout, ready for look-ups. */
export interface Buckets {
  readonly count: number;
  /** How many buckets hold each file. */
  readonly copies: number;
  /** The files of a bucket, in rising order. */
  members(bucket: number): readonly number[];
  /** The bucket that holds a file's `copy`, which counts from 0. */
  holding(file: number, copy: number): number;
}

function runs(files: number, size: number): Buckets {
  const count = Math.max(1, Math.floor(files / size));
  return {
    count,
    copies: 1,
    members(bucket) {
      const members: number[] = [];
      const end = bucket === count - 1 ? files : (bucket + 1) * size;
      for (let file = bucket * size; file < end; file++) members.push(file);
      return members;
    },
    holding: (file) => Math.min(count - 1, Math.floor(file / size)),
  };
}

const gcd = (a: number, b: number): number => (b === 0 ? a : gcd(b, a % b));

// Windows leave the same flat posterior as a uniformly random subset, with at most one answer a file to store.
function windows(files: number, size: number): Buckets {
  const stride = gcd(files, size);
  const count = files / stride;
  return {
    count,
    copies: size / stride,
    members: (bucket) =>
      range(size)
        .map((i) => (bucket * stride + i) % files)
        .sort((a, b) => a - b),
    holding: (file, copy) => (Math.floor(file / stride) - copy + count) % count,
  };
}

function groups(files: number, bucketOf: readonly number[]): Buckets {
  if (bucketOf.length !== files) throw new RangeError(`the layout places ${bucketOf.length} files of ${files}`);
  const members: number[][] = [];
  bucketOf.forEach((bucket, file) => (members[Math.min(bucket, files)] ??= []).push(file));
  if (members.length > files || members.flatMap(() => 1).length < members.length) {
    throw new RangeError("the layout has an empty bucket");
  }
  return { count: members.length, copies: 1, members: (bucket) => members[bucket], holding: (file) => bucketOf[file] };
}

/** The buckets that a layout makes of `files` files. */
export function bucketsOf(layout: Layout, files: number): Buckets {
  if (layout.kind === "groups") return groups(files, layout.bucketOf);
  return (layout.kind === "runs" ? runs : windows)(files, Math.min(layout.size, files));
}

/**
 * A bucket for each file, such that no file has more than `leakage` of its bucket's probability. Files of like
 * popularity go together, which keeps buckets small. If no grouping can do that, all share one bucket.
 */
export function groupByPrior(prior: Distribution, leakage: number): number[] {
  const order = range(prior.length).sort((a, b) => prior[b] - prior[a]);
  const least = bucketSize(leakage);
  const bucketOf = new Array<number>(prior.length).fill(0);
  let [bucket, start, mass] = [0, 0, 0];
  order.forEach((file, i) => {
    bucketOf[file] = bucket;
    mass += prior[file];
    const hidden = prior[order[start]] <= leakage * mass * (1 + LEAKAGE_TOLERANCE / 2);
    if (hidden && i + 1 - start >= least) [bucket, start, mass] = [bucket + 1, i + 1, 0];
  });
  // The files left over are the rarest, so they only dilute the last full bucket.
  for (const file of order.slice(start)) bucketOf[file] = Math.max(0, bucket - 1);
  return bucketOf;
}
