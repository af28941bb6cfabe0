import type { CodeSource } from "@lwpir/theory/codes";
import { InvalidArgumentError } from "commander";

const DECIMAL = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;

/** Parses a finite decimal number, or a fraction such as 1/3. */
export function number(text: string): number {
  const parts = text.split("/").map((part) => part.trim());
  const value = Number(parts[0]) / Number(parts[1] ?? 1);
  if (parts.length > 2 || !parts.every((part) => DECIMAL.test(part)) || !Number.isFinite(value)) {
    throw new InvalidArgumentError("It must be a finite number, such as 0.25 or 1/3.");
  }
  return value;
}

/** A parser of whole numbers from `least` up. */
export function integerFrom(least: number): (text: string) => number {
  return (text) => {
    const value = DECIMAL.test(text.trim()) ? Number(text) : NaN;
    if (!Number.isSafeInteger(value) || value < least) {
      throw new InvalidArgumentError(`It must be a whole number from ${least}.`);
    }
    return value;
  };
}

/** Parses a comma-separated list, such as column names. */
export function list(text: string): string[] {
  const items = text.split(",").map((item) => item.trim());
  if (items.includes("")) throw new InvalidArgumentError("It must be a comma-separated list with no empty item.");
  return items;
}

/** Parses `bernoulli:P` or `gaussian:SIGMA`. */
export function source(text: string): CodeSource {
  const [, kind, parameter] = /^(bernoulli|gaussian):(.+)$/.exec(text.trim().toLowerCase()) ?? [];
  const value = kind ? number(parameter) : NaN;
  if (kind === "bernoulli" && value >= 0 && value <= 1) return { kind, p: value };
  if (kind === "gaussian" && value > 0) return { kind, sigma: value };
  throw new InvalidArgumentError("It must be bernoulli:P, with P from 0 to 1, or gaussian:SIGMA, with SIGMA above 0.");
}
