import { max, popcount } from "@lwpir/infotheory";

import { scramble } from "./coder.ts";

/** Output bits of a step that can differ. A step with more outputs than this repeats them. */
export const GENERATORS = 8;

/**
 * A convolutional code that starts and ends in state 0, stretched over a block. Each step shifts one bit into the
 * register and emits the first few bits of its label. Every generator taps both ends of the register, so flipping
 * either end flips the whole label, and one label describes the four branches of a butterfly.
 */
export interface Stretch {
  /** The steps that shift in a free bit. The `memory` steps after them shift in zeros. */
  readonly inputs: number;
  /** Step t emits the symbols from `bounds[t]` up to `bounds[t + 1]`. */
  readonly bounds: Int32Array;
  /** What is added to every label of each step. */
  readonly offsets: Uint8Array;
}

/** The label of input 0 from each state in the lower half. `taps` are the generators without their two ends. */
export function labelsOf(memory: number, taps: readonly number[]): Uint8Array {
  return new Uint8Array(2 ** (memory - 1)).map((_, state) =>
    taps.reduce((label, tap, bit) => label | ((popcount(tap & state) & 1) << bit), 0),
  );
}

/** Spreads `length` symbols over the steps of a code of the given rate. */
export function stretchOver(length: number, rate: number, memory: number, coset: boolean): Stretch {
  const inputs = Math.round(length * rate);
  const steps = inputs + memory;
  // Few paths pass near the ends, so few symbols go there: on short blocks, that saves several percent.
  const share = (t: number): number => Math.min(t + 1, steps - t, memory + 1, Math.max(1, inputs));
  let total = 0;
  for (let t = 0; t < steps; t++) total += share(t);
  const bounds = new Int32Array(steps + 1);
  for (let t = 0, passed = 0; t < steps; t++) bounds[t + 1] = Math.round((length * (passed += share(t))) / total);
  const offsets = new Uint8Array(steps).map((_, t) => (coset ? scramble(t) >>> (31 - GENERATORS) : 0));
  return { inputs, bounds, offsets };
}

/** Counts out of this many give the chance of each input. */
export const INPUT_TOTAL = 2 ** 16;

/**
 * The count of input 0 at each step and state, when each codeword is as likely as independent bits with the given odds
 * of a 1 would make it. It uses only arithmetic that IEEE 754 fixes, so every platform gets the same counts.
 */
export function inputCounts({ inputs, bounds, offsets }: Stretch, labels: Uint8Array, odds: number): Uint16Array {
  const half = labels.length;
  const counts = new Uint16Array(inputs * 2 * half);
  const weights = new Float64Array(2 ** GENERATORS);
  const repeated = new Float64Array(GENERATORS);
  // The total weight of the ways to finish from each state.
  let [after, before] = [new Float64Array(2 * half), new Float64Array(2 * half)];
  after[0] = 1;
  for (let t = bounds.length - 2; t >= 0; t--) {
    const outputs = bounds[t + 1] - bounds[t];
    const width = Math.min(outputs, GENERATORS);
    repeated.fill(1);
    for (let i = 0; i < outputs; i++) repeated[i % GENERATORS] *= odds;
    weights[0] = 1;
    for (let bit = 0; bit < width; bit++) {
      for (let label = 0; label < 1 << bit; label++) weights[label + (1 << bit)] = weights[label] * repeated[bit];
    }
    const mask = (1 << width) - 1;
    const scale = 1 / max(after);
    for (let state = 0; state < 2 * half; state++) {
      const low = state & (half - 1);
      const label = (offsets[t] ^ (state < half ? labels[low] : ~labels[low])) & mask;
      const zero = weights[label] * after[2 * low] * scale;
      const both = zero + weights[label ^ mask] * after[2 * low + 1] * scale;
      before[state] = both;
      if (t < inputs) counts[t * 2 * half + state] = 1 + Math.floor((INPUT_TOTAL - 2) * (zero / both || 0));
    }
    [after, before] = [before, after];
  }
  return counts;
}
