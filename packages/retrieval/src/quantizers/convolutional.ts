import * as z from "zod";
import { inPieces, type Coder } from "./coder.ts";
import { GENERATORS, INPUT_TOTAL, inputCounts, labelsOf, stretchOver, type Stretch } from "./branches.ts";

/** Validates a `ConvolutionalCode`. */
export const convolutionalSchema = z.object({
  /** The trellis has 2^memory states. */
  memory: z.int().min(1).max(12),
  /** Each generator's taps between the two ends of the register. */
  taps: z.array(z.int().min(0).max(2047)).length(GENERATORS),
  /** Input bits per symbol. */
  rate: z.number().min(0).max(1),
  /** P(1) / P(0) in the reconstruction. Below 1, inputs are entropy-coded so that sparse codewords are short. */
  odds: z.number().min(0).max(1),
  /** Errors that the encoder accepts to avoid a 1 in the codeword. */
  penalty: z.number().min(0).max(1),
  /** Shift the code off the all-zero word, which at low rates and low odds would take nearly all the probability. */
  coset: z.boolean(),
});

/** A trellis code for bits, at any rate: the answer names the nearest word of a convolutional code. */
export type ConvolutionalCode = z.infer<typeof convolutionalSchema>;

/** The cost of one wrong bit. Whole numbers make the inner loop branch-free, and a piece's total stays under 2²⁹. */
const ERROR = 256;
const UNREACHED = 2 ** 29;
const MOST = { steps: 4096, symbols: 2 ** 18 };

/** One step of Viterbi's algorithm. A decision's two bits tell if the even and odd successor came from the upper half. */
function addCompareSelect(
  from: Int32Array,
  to: Int32Array,
  labels: Uint8Array,
  costs: Int32Array,
  mask: number,
  decisions: Uint8Array,
  at: number,
): void {
  const half = labels.length;
  for (let state = 0; state < half; state++) {
    const cost = costs[labels[state] & mask];
    const lower = from[state];
    const lead = (from[state + half] - lower) | 0;
    const even = (lead - cost - cost) | 0;
    const odd = (lead + cost + cost) | 0;
    to[2 * state] = lower + cost + (even & (even >> 31));
    to[2 * state + 1] = lower - cost + (odd & (odd >> 31));
    decisions[at + state] = (even >>> 31) | ((odd >>> 31) << 1);
  }
}

/** Runs a trellis code for bits. */
export function convolutionalCoder({ memory, taps, rate, odds, penalty, coset }: ConvolutionalCode): Coder {
  const labels = labelsOf(memory, taps);
  const half = labels.length;
  const extraForOne = Math.round(ERROR * penalty);
  const costs = new Int32Array(2 ** GENERATORS);
  const leanings = new Int32Array(GENERATORS);
  const metrics = [new Int32Array(2 * half), new Int32Array(2 * half)];
  let decisions = new Uint8Array(0);

  // A database's buckets come in few lengths, and one bucket's pieces in two.
  const stretches = new Map<number, Stretch & { readonly counts?: Uint16Array }>();
  function stretchFor(length: number): Stretch & { readonly counts?: Uint16Array } {
    const known = stretches.get(length);
    if (known) return known;
    if (stretches.size === 4) stretches.clear();
    const stretch = stretchOver(length, rate, memory, coset);
    stretches.set(length, odds < 1 ? { ...stretch, counts: inputCounts(stretch, labels, odds) } : stretch);
    return stretchFor(length);
  }

  const table = Uint32Array.of(0, 0, INPUT_TOTAL);
  function inputTable(counts: Uint16Array | undefined, t: number, state: number): Uint32Array {
    table[1] = counts ? counts[t * 2 * half + state] : INPUT_TOTAL / 2;
    return table;
  }

  /** The inputs of the cheapest codeword. */
  function viterbi({ bounds, offsets }: Stretch, symbols: Float64Array): Uint8Array {
    const steps = bounds.length - 1;
    if (decisions.length < steps * half) decisions = new Uint8Array(steps * half);
    metrics[0].fill(UNREACHED)[0] = 0;
    for (let t = 0; t < steps; t++) {
      const width = Math.min(bounds[t + 1] - bounds[t], GENERATORS);

      leanings.fill(0);
      for (let i = bounds[t]; i < bounds[t + 1]; i++) {
        leanings[(i - bounds[t]) % GENERATORS] += extraForOne + (symbols[i] ? -ERROR : ERROR);
      }
      // Costs are centred, so that a label's complement costs its negative.
      costs[0] = 0;
      for (let bit = 0; bit < width; bit++) {
        const leaning = (offsets[t] >> bit) & 1 ? -leanings[bit] : leanings[bit];
        for (let label = 0; label < 1 << bit; label++) {
          costs[label + (1 << bit)] = costs[label] + leaning;
          costs[label] -= leaning;
        }
      }
      addCompareSelect(metrics[t & 1], metrics[~t & 1], labels, costs, (1 << width) - 1, decisions, t * half);
    }
    const inputs = new Uint8Array(steps);
    for (let t = steps - 1, state = 0; t >= 0; t--) {
      inputs[t] = state & 1;
      state = (state >> 1) + half * ((decisions[t * half + (state >> 1)] >> inputs[t]) & 1);
    }
    return inputs;
  }

  return inPieces(Math.min(MOST.symbols, Math.floor(MOST.steps / rate)), {
    write(encoder, symbols) {
      const stretch = stretchFor(symbols.length);
      const inputs = viterbi(stretch, symbols);
      for (let t = 0, state = 0; t < stretch.inputs; t++) {
        encoder.write(inputTable(stretch.counts, t, state), inputs[t]);
        state = 2 * (state & (half - 1)) + inputs[t];
      }
    },
    read(decoder, symbols) {
      const { inputs, bounds, offsets, counts } = stretchFor(symbols.length);
      for (let t = 0, state = 0; t < bounds.length - 1; t++) {
        const input = t < inputs ? decoder.read(inputTable(counts, t, state)) : 0;
        const label = offsets[t] ^ labels[state & (half - 1)] ^ -(input ^ Number(state >= half));
        for (let i = bounds[t]; i < bounds[t + 1]; i++) symbols[i] = (label >> ((i - bounds[t]) % GENERATORS)) & 1;
        state = 2 * (state & (half - 1)) + input;
      }
    },
  });
}
