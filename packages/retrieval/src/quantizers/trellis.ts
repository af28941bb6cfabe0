import * as z from "zod";
import { frequencyTable } from "../codec/range-coder.ts";
import { bitsOfCounts, type Coder } from "./coder.ts";

/** The most numbers in a file whose positions are modelled one by one. */
export const MAX_POSITIONS = 256;

/** Levels below 16 each have a class. Above, eight classes share each octave, and the low bits are sent as they are. */
export const LEVEL_CLASSES = 208;
const MAX_LEVEL = 2 ** 28 - 1;

const ladderSchema = z.object({
  /** The entropy coder's counts for the first classes. The others count 1. */
  counts: z.array(z.int().min(1)).max(LEVEL_CLASSES),
  /** Where levels 1, 2, … lie, in steps, if not on the grid. */
  points: z.array(z.number().positive()).max(15),
});

/** Validates a `TrellisCode`. */
export const trellisSchema = z.object({
  step: z.number().positive(),
  /** Bits that the encoder pays to save one unit of squared error. */
  slope: z.number().positive(),
  /** Two for each position of a file, or two for all: the ladders of even and of odd multiples of the step. */
  ladders: z
    .array(ladderSchema)
    .min(2)
    .max(2 * MAX_POSITIONS)
    .refine(({ length }) => length % 2 === 0, "ladders come in pairs"),
});

/**
 * An entropy-coded trellis quantiser for numbers (Fischer and Wang 1992). The state picks one of two scalar quantisers,
 * both of which hold zero, and the parity of the chosen level picks the next state.
 */
export type TrellisCode = z.infer<typeof trellisSchema>;

// Ungerboeck's 256-state code for one dimension, by its two parity-check polynomials.
const STATES = 256;
const [CHECK_LADDER, CHECK_PARITY] = [0o515, 0o362];

/** Symbols in one Viterbi search. The next starts from the state that this one ends in. */
const WINDOW = 4096;

function nextState(state: number, level: number): number {
  return (state ^ (CHECK_LADDER * (state & 1)) ^ (CHECK_PARITY * (level & 1))) >> 1;
}

function rawBits(level: number): number {
  return Math.max(0, 28 - Math.clz32(level));
}

/** The class that the entropy coder writes for a level. */
export function levelClass(level: number): number {
  return 8 * rawBits(level) + (level >> rawBits(level));
}

/** The two branches into each state, as the earlier state times 2 plus the parity. */
const BRANCHES = Int32Array.from({ length: 2 * STATES }, (_, branch) => branch).sort(
  (a, b) => nextState(a >> 1, a) - nextState(b >> 1, b),
);
/** Each branch's quarter of the grid: the ladder times 2 plus the parity, which are the branch's low bits. */
const QUARTERS = 4;

function addCompareSelect(
  from: Float64Array,
  to: Float64Array,
  costs: Float64Array,
  decisions: Uint8Array,
  at: number,
): void {
  for (let state = 0; state < STATES; state++) {
    const first = BRANCHES[2 * state];
    const second = BRANCHES[2 * state + 1];
    const a = from[first >> 1] + costs[first & 3];
    const b = from[second >> 1] + costs[second & 3];
    const side = +(b < a);
    // Arithmetic, since the processor cannot predict this choice.
    to[state] = a * (1 - side) + b * side;
    decisions[at + state] = side;
  }
}

/** A trellis quantiser, with its search laid open for training. */
export interface TrellisCoder extends Coder {
  /** Calls `visit` for each symbol in turn, with the index of its ladder and its level on the cheapest path. */
  quantize(symbols: Float64Array, visit: (symbol: number, ladder: number, level: number) => void): void;
}

/** Runs a trellis quantiser. */
export function trellisCoder({ step, slope, ladders: stored }: TrellisCode): TrellisCoder {
  const ladders = stored.map(({ counts, points }) => {
    const all = Array.from({ length: LEVEL_CLASSES }, (_, i) => counts[i] ?? 1);
    return { table: frequencyTable(all), bits: bitsOfCounts(all), points };
  });
  const ladderAt = (i: number, state: number): number => ((2 * i) % ladders.length) + (state & 1);

  function valueOf(ladder: number, level: number): number {
    if (level === 0) return 0;
    const { points } = ladders[ladder];
    return step * (level <= points.length ? points[level - 1] : 2 * level - (ladder & 1));
  }

  const costs = new Float64Array(QUARTERS);
  const levels = new Int32Array(QUARTERS * WINDOW);
  /** Finds the cheapest level of each ladder and parity for symbol `i`, which is at place `t` of the window. */
  function priceLevels(magnitude: number, i: number, t: number): void {
    // The cap keeps the costs finite for any finite input.
    const size = Math.min(magnitude, 2 * MAX_LEVEL * step);
    costs.fill(Infinity);
    for (let odd = 0; odd < 2; odd++) {
      const ladder = ladderAt(i, odd);
      const below = Math.min(MAX_LEVEL - 1, Math.floor((size / step + odd) / 2));
      for (let level = Math.max(0, below - 2); level <= below + 1; level++) {
        const bits = ladders[ladder].bits[levelClass(level)] + rawBits(level) + Number(level > 0);
        const error = size - valueOf(ladder, level);
        const cost = bits + slope * error * error;
        const quarter = 2 * odd + (level & 1);
        if (cost >= costs[quarter]) continue;
        costs[quarter] = cost;
        levels[QUARTERS * t + quarter] = level;
      }
    }
  }

  const metrics = [new Float64Array(STATES), new Float64Array(STATES)];
  const decisions = new Uint8Array(STATES * WINDOW);
  const path = new Int32Array(WINDOW);
  const quantize: TrellisCoder["quantize"] = (symbols, visit) => {
    for (let start = 0, state = 0; start < symbols.length; start += WINDOW) {
      const length = Math.min(WINDOW, symbols.length - start);
      metrics[0].fill(1e300)[state] = 0;
      for (let t = 0; t < length; t++) {
        priceLevels(Math.abs(symbols[start + t]), start + t, t);
        addCompareSelect(metrics[t & 1], metrics[~t & 1], costs, decisions, STATES * t);
      }
      const ends = metrics[length & 1];
      for (let other = 0; other < STATES; other++) if (ends[other] < ends[state]) state = other;
      for (let t = length - 1, later = state; t >= 0; later = path[t--] >> 1) {
        path[t] = BRANCHES[2 * later + decisions[STATES * t + later]];
      }
      for (let t = 0; t < length; t++) {
        visit(symbols[start + t], ladderAt(start + t, path[t] >> 1), levels[QUARTERS * t + (path[t] & 3)]);
      }
    }
  };

  return {
    quantize,
    write(encoder, symbols) {
      quantize(symbols, (symbol, ladder, level) => {
        encoder.write(ladders[ladder].table, levelClass(level));
        if (level >= 16) encoder.writeBits(level & ((1 << rawBits(level)) - 1), rawBits(level));
        if (level > 0) encoder.writeBits(Number(symbol < 0), 1);
      });
    },
    read(decoder, symbols) {
      for (let i = 0, state = 0; i < symbols.length; i++) {
        const ladder = ladderAt(i, state);
        let level = decoder.read(ladders[ladder].table);
        const raw = (level >> 3) - 1;
        if (raw > 0) level = ((level - 8 * raw) << raw) + decoder.readBits(raw);
        symbols[i] = level > 0 && decoder.readBits(1) ? -valueOf(ladder, level) : valueOf(ladder, level);
        state = nextState(state, level);
      }
    },
  };
}
