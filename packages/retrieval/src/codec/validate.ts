import type { z } from "zod";

/** `value` as `schema` reads it. Throws one line that names `what` it is and its first fault. */
export function validate<T>(schema: z.ZodType<T>, value: unknown, what: string): T {
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  throw new RangeError(`${what} is not valid${path.length > 0 ? ` at ${path.join(".")}` : ""}: ${message}`);
}
