import { sum } from "@lwpir/infotheory";
import * as z from "zod";
import { QUERY_WEIGHT, type TableScheme } from "./scheme.ts";
import { MAX_TABLE_BITS } from "./source.ts";

const MAX_QUERIES = 4096;

const count = z.int().min(1).max(MAX_TABLE_BITS);
const probabilities = z.array(z.number().min(0)).refine((values) => Math.abs(sum(values) - 1) <= 1e-9, "must sum to 1");
const weights = z.array(z.int().min(0)).refine((values) => sum(values) === QUERY_WEIGHT, "must sum to 2^32");

/** Validates a `TableScheme`. */
export const tableSchemeSchema = z
  .object({
    kind: z.literal("table"),
    files: count,
    length: count,
    code: z.enum(["entropy", "prefix"]),
    databases: probabilities,
    prior: probabilities,
    queryWeights: z.array(weights),
    reconstruction: z.array(z.array(z.int().min(0))).max(MAX_QUERIES),
  })
  .superRefine(({ files, length, databases, prior, queryWeights, reconstruction }, context) => {
    const size = 2 ** (files * length);
    const expect = (holds: boolean, field: string, message: string): void => {
      if (!holds) context.addIssue({ code: "custom", path: [field], message });
    };
    expect(files * length <= MAX_TABLE_BITS, "length", `files × length must be at most ${MAX_TABLE_BITS}`);
    expect(databases.length === size, "databases", `must have ${size} entries`);
    expect(prior.length === files, "prior", `must have ${files} entries`);
    expect(
      queryWeights.length === files && queryWeights.every((row) => row.length === reconstruction.length),
      "queryWeights",
      `must have ${files} rows of ${reconstruction.length}`,
    );
    expect(
      reconstruction.every((table) => table.length === size && table.every((w) => w < size)),
      "reconstruction",
      `each row must have ${size} entries from 0 to ${size - 1}`,
    );
  }) satisfies z.ZodType<TableScheme>;
