import { range } from "@lwpir/infotheory";
import type { FrequencyTable, RangeDecoder, RangeEncoder } from "@lwpir/retrieval/codec";

// A whole number is coded as a token, which a table prices, and then plain bits: its place in the token, and its sign.
// Magnitudes under 16 have a token each, and each later octave has four, so one short table serves every scale.
const OWN_TOKENS = 16;
const TOKENS_PER_OCTAVE = 4;

/** The largest magnitude that can be coded. */
export const MAX_MAGNITUDE = 2 ** 24 - 1;

/** The token of a magnitude. */
export function tokenOf(magnitude: number): number {
  if (magnitude < OWN_TOKENS) return magnitude;
  const plainBits = 29 - Math.clz32(magnitude);
  return OWN_TOKENS + TOKENS_PER_OCTAVE * (plainBits - 3) + (magnitude >> plainBits);
}

/** How many tokens there are. */
export const TOKENS = tokenOf(MAX_MAGNITUDE) + 1;

const plainBitsOf = (token: number): number => (token < OWN_TOKENS ? 0 : ((token - OWN_TOKENS) >> 2) + 2);

/** The least magnitude of each token, and of the one after the last. */
const firsts = range(TOKENS + 1).map((token) =>
  token < OWN_TOKENS ? token : (TOKENS_PER_OCTAVE + (token % TOKENS_PER_OCTAVE)) << plainBitsOf(token),
);

/** The chance of each token, when a logistic variable of this scale is rounded. */
export function logisticTokens(scale: number): number[] {
  const beyond = firsts.map((first) => Math.min(1, 2 / (1 + Math.exp((first - 0.5) / scale))));
  return range(TOKENS).map((token) => beyond[token] - beyond[token + 1]);
}

/** Writes a whole number of magnitude up to `MAX_MAGNITUDE`. */
export function writeSigned(encoder: RangeEncoder, table: FrequencyTable, value: number): void {
  const magnitude = Math.abs(value);
  const token = tokenOf(magnitude);
  encoder.write(table, token);
  if (token > 0) encoder.writeBits(2 * (magnitude - firsts[token]) + Number(value < 0), plainBitsOf(token) + 1);
}

/** Reads what `writeSigned` wrote. */
export function readSigned(decoder: RangeDecoder, table: FrequencyTable): number {
  const token = decoder.read(table);
  if (token === 0) return 0;
  const plain = decoder.readBits(plainBitsOf(token) + 1);
  return (firsts[token] + (plain >> 1)) * (plain & 1 ? -1 : 1);
}
