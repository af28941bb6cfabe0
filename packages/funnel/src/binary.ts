import { binaryEntropy, channelFromRows, jointFromWeights, range, type Joint } from "@lwpir/infotheory";
import type { Protocol } from "./protocol.ts";

// The worked example of Moraffah and Sankar (2015). Reconstructions and messages are 0, 1, and 2 for an erasure.

function checkChances(chances: Readonly<Record<string, number>>): void {
  for (const [name, chance] of Object.entries(chances)) {
    if (!(chance >= 0 && chance <= 1)) throw new RangeError(`${name} is ${chance}, but must be from 0 to 1`);
  }
}

/** Erasure distortion: the right value costs 0, a wrong one is forbidden, and the extra last one costs 1. */
export function erasureDistortion(values: number): number[][] {
  return range(values).map((x) => [...range(values).map((guess) => (guess === x ? 0 : Infinity)), 1]);
}

/** A fair bit x1, where x2 and y1 each differ from x1, and y2 differs from x2, independently with chance `p`. */
export function binarySource(p: number): Joint {
  checkChances({ p });
  const link = (a: number, b: number): number => (a === b ? 1 - p : p);
  const weights = range(16).map((cell) => {
    const [x1, y1, x2, y2] = [3, 2, 1, 0].map((bit) => (cell >> bit) & 1);
    return link(x1, y1) * link(x1, x2) * link(x2, y2);
  });
  return jointFromWeights(["x1", "y1", "x2", "y2"], [2, 2, 2, 2], weights);
}

/** One round, optimal under erasure distortion: A sends its bit, erased with chance `distortion`. */
export function binaryOneRound(distortion: number): Protocol {
  checkChances({ distortion });
  return {
    speaker: "A",
    channel: channelFromRows([
      [1 - distortion, 0, distortion],
      [0, 1 - distortion, distortion],
    ]),
  };
}

/** The least L₁ + L₂ of one round on `binarySource(p)`, in bits, when B's erasure distortion is `distortion`. */
export function binaryOneRoundLeakage(p: number, distortion: number): number {
  checkChances({ p, distortion });
  return 2 - (1 - distortion) * binaryEntropy(p) - (1 + distortion) * binaryEntropy(2 * p * (1 - p));
}

/** Two rounds: B sends its bit, flipped with chance `alpha`. If A's bit agrees, A says so with chance 1 − `beta`. */
export function binaryTwoRounds(alpha: number, beta: number): Protocol {
  checkChances({ alpha, beta });
  const erased = [0, 0, 1];
  const answers = [
    [[1 - beta, 0, beta], erased],
    [erased, [0, 1 - beta, beta]],
  ];
  return {
    speaker: "B",
    channel: channelFromRows([
      [1 - alpha, alpha],
      [alpha, 1 - alpha],
    ]),
    replies: answers.map((rows) => ({ speaker: "A", channel: channelFromRows(rows) })),
  };
}
