import { expect } from "@jest/globals";
import fc from "fast-check";
import { channelFromRows, normalize } from "./index.ts";

/** Expects a difference of at most `tolerance`. */
export const near = (value: number, expected: number, tolerance = 1e-12) =>
  expect(Math.abs(value - expected)).toBeLessThanOrEqual(tolerance);

/** Checks a property on repeatable cases. */
export const holds = <T>(cases: fc.Arbitrary<T>, check: (value: T) => void) =>
  fc.assert(fc.property(cases, check), { seed: 1, numRuns: 100 });

/** Lopsided distributions, many with zeros. */
export const distributions = (length: number) =>
  fc
    .array(fc.nat(9), { minLength: length, maxLength: length })
    .filter((weights) => weights.some(Boolean))
    .map((weights) => normalize(weights.map((weight) => weight ** 2)));

/** A prior and a channel from 3 inputs to 4 outputs. */
export const priorsAndChannels = fc.tuple(
  distributions(3),
  fc.array(distributions(4), { minLength: 3, maxLength: 3 }).map(channelFromRows),
);
