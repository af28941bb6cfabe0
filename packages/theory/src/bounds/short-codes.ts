import { binaryEntropy, normalize, range } from "@lwpir/infotheory";
import type { RateCode } from "@lwpir/retrieval";
import { optimalQuantizers, type Block } from "../exact/quantizers.ts";
import type { Frontier, Point } from "../frontier.ts";
import type { Letter } from "./tangents.ts";

function extended(block: Block, { probabilities, costs }: Letter): Block {
  return {
    symbols: block.symbols + 1,
    probabilities: normalize([...block.probabilities].flatMap((p) => [...probabilities].map((q) => p * q))),
    costs: block.costs.flatMap((row) => costs.map((next) => row.flatMap((a) => next.map((b) => a + b)))),
  };
}

/** The exact frontiers of 1, 2, … symbols, as far as exhaustive search reaches. */
export function exactFrontiers(letter: Letter, code: RateCode): Frontier[] {
  const frontiers: Frontier[] = [];
  for (let block: Block = { ...letter, symbols: 1 }; ; block = extended(block, letter)) {
    const frontier = optimalQuantizers(block, code);
    if (!frontier) return frontiers;
    frontiers.push(frontier);
    const [outcomes, reproductions] = [
      block.costs.length * letter.costs.length,
      block.costs[0].length * letter.costs[0].length,
    ];
    if (block.symbols === 5 || outcomes > 32 || reproductions > 256) return frontiers;
  }
}

/** For each exact block length, the codes that cut n symbols into such blocks and one shorter rest. */
export function concatenated(exact: readonly Frontier[], n: number): Frontier[] {
  return exact.map((whole, i) => (slope) => {
    const restLength = n % (i + 1);
    const [a, b, share] = [whole(slope), (exact[restLength - 1] ?? whole)(slope), restLength / n];
    return {
      rate: a.rate + share * (b.rate - a.rate),
      distortion: a.distortion + share * (b.distortion - a.distortion),
    };
  });
}

/**
 * Codes for n bits that name the first of a list of uniformly random words to lie within a radius of the block.
 * That index is geometric, and the word is uniform in the ball, whatever the source. The query seeds the list.
 */
export function coveringCodes(n: number, extraBits: number): Point[] {
  let [logShell, logBall, meanRadius] = [-n * Math.LN2, -Infinity, 0];
  return range(Math.ceil(n / 2)).map((radius) => {
    logBall = logShell + Math.log1p(Math.exp(logBall - logShell));
    meanRadius += Math.exp(logShell - logBall) * (radius - meanRadius);
    logShell += Math.log((n - radius) / (radius + 1));
    const hit = Math.exp(logBall);
    const bits = hit > 1e-6 ? binaryEntropy(hit) / hit : (1 - logBall) * Math.LOG2E;
    return { rate: (bits + extraBits) / n, distortion: meanRadius / n };
  });
}
