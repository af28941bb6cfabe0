import {
  argmax,
  binaryEntropy,
  dot,
  leastDistortions,
  max,
  normalize,
  outputDistribution,
  range,
  rateDistortionPoint,
  type Distribution,
  type DistortionMatrix,
} from "@lwpir/infotheory";
import { answerBits, type RateCode } from "@lwpir/retrieval";
import { frontierOf, lagrangian, STEEPEST, type Frontier, type Point } from "../frontier.ts";
import { byLength, envelope, memoize, rungBelow, SHORT_BLOCK, simulated, type SourceModel } from "./model.ts";
import { concatenated, coveringCodes, exactFrontiers } from "./short-codes.ts";
import { discreteSurcharge, type Atom } from "./surcharge.ts";
import { tangentsOf, type ChannelSearch, type Letter, type Tangent } from "./tangents.ts";

/** The most outcomes, and the most reproductions, of a finite source. */
const MAX_ALPHABET = 256;

function isBit({ costs }: Letter): boolean {
  return costs.join(";") === "0,1;1,0";
}

/** For a bit the best test channel has a closed form: the source is the output, flipped with probability d. */
function bitSearch([p0, p1]: Distribution): ChannelSearch {
  return (slope) => {
    const d = Math.min(p0, p1, 1 / (1 + 2 ** slope));
    const one = d === 1 / 2 ? 1 / 2 : (p1 - d) / (1 - 2 * d);
    const share = Math.min(1, Math.max(0, one));
    return { rate: Math.max(0, binaryEntropy(p1) - binaryEntropy(d)), distortion: d, output: [1 - share, share] };
  };
}

function blahutSearch({ probabilities, costs }: Letter): ChannelSearch {
  return (slope) => {
    const { rate, distortion, channel } = rateDistortionPoint(probabilities, costs, slope, {
      tolerance: 1e-7,
      maxSteps: 2000,
    });
    return { rate, distortion, output: outputDistribution(probabilities, channel) };
  };
}

/** The surcharge on n symbols, whose codeword must repeat one kind of reproduction at least n / kinds times. */
function surchargeOf({ probabilities, costs }: Letter, { slope, information }: Tangent): (n: number) => number {
  const kinds = new Map<string, Atom[]>();
  costs[0].forEach((_, y) => {
    const atoms = range(costs.length)
      .filter((x) => costs[x][y] < Infinity)
      .map((x) => ({ density: information[x] - slope * costs[x][y], probability: probabilities[x] }))
      .sort((a, b) => b.density - a.density);
    kinds.set(atoms.flatMap(({ density, probability }) => [density, probability]).join(), atoms);
  });
  const repeated = memoize((count) => Math.min(...[...kinds.values()].map((atoms) => discreteSurcharge(atoms, count))));
  return (n) => repeated(rungBelow(Math.ceil(n / kinds.size)));
}

function checkedLetter(source: Distribution, costs: DistortionMatrix): { letter: Letter; unavoidable: number } {
  const least = leastDistortions(source.length, costs);
  if (Math.max(source.length, costs[0].length) > MAX_ALPHABET) {
    throw new RangeError(
      `the distortion matrix is ${source.length} × ${costs[0].length}, but may be at most ${MAX_ALPHABET} × ${MAX_ALPHABET}`,
    );
  }
  const support = range(source.length).filter((x) => source[x] > 0);
  const stranded = support.find((x) => least[x] === Infinity);
  if (stranded !== undefined)
    throw new RangeError(`outcome ${stranded} can occur, but has no reproduction of finite distortion`);
  const probabilities = normalize(support.map((x) => source[x]));
  return {
    letter: { probabilities, costs: support.map((x) => Array.from(costs[x], (cost) => cost - least[x])) },
    unavoidable: dot(
      probabilities,
      support.map((x) => least[x]),
    ),
  };
}

/** Bounds for symbols from a finite alphabet, under any distortion matrix. */
export function finiteModel(source: Distribution, distortions: DistortionMatrix, code: RateCode): SourceModel {
  const { letter, unavoidable } = checkedLetter(source, distortions);
  const { probabilities, costs } = letter;
  const extraBits = code === "prefix" ? 1 : 0;
  const search = isBit(letter) ? bitSearch(probabilities) : blahutSearch(letter);
  const tangents = tangentsOf(
    letter,
    search,
    Math.min(isBit(letter) ? 200 : 600, 32 + 2 ** 16 / (costs.length * costs[0].length)),
  );
  const surcharges = memoize((i) => surchargeOf(letter, tangents[i]));
  const exact = exactFrontiers(letter, code);

  const blind = -max(
    costs[0].map(
      (_, y) =>
        -dot(
          probabilities,
          costs.map((row) => row[y]),
        ),
    ),
  );
  const worst = costs.map((row) => max(row.filter(Number.isFinite)));
  const silence = blind < Infinity ? [{ rate: 0, distortion: blind }] : [];
  const channels = [search(STEEPEST), ...tangents.map(({ point }) => point)];
  const nearestBits = answerBits(
    probabilities,
    costs.map((row) => row.indexOf(0)),
    "entropy",
  );

  const converse = byLength(Math.ceil, (n) => {
    if (n === Infinity) return isBit(letter) ? search : envelope(tangents);
    return envelope(tangents.map(({ slope, value }, i) => ({ slope, value: value + surcharges(i)(n) / n })));
  });
  const achievable = byLength(Math.floor, (n): Frontier => {
    if (n === Infinity) return isBit(letter) ? search : frontierOf([...silence, ...channels]);
    const listed = frontierOf([
      ...silence,
      { rate: nearestBits + extraBits / n, distortion: 0 },
      ...channels.map((channel) => simulated(channel, n, extraBits)),
      ...(isBit(letter) && n <= SHORT_BLOCK ? coveringCodes(n, extraBits) : []),
    ]);
    const options = [listed, ...(n <= SHORT_BLOCK ? concatenated(exact, n) : [])];
    return (slope): Point => {
      const points = options.map((option) => option(slope));
      return points[argmax(points.map((point) => -lagrangian(point, slope)))];
    };
  });

  return {
    unavoidable,
    blind,
    distortions: [unavoidable, unavoidable + (blind < Infinity ? blind : dot(probabilities, worst))],
    converse: (n) => exact[n - 1] ?? converse(n),
    achievable: (n) => exact[n - 1] ?? achievable(n),
  };
}
