import { jointEntropy, mutualInformation, range, type Joint } from "@lwpir/infotheory";
import { solve, type SearchOptions } from "./funnel.ts";
import { problemOf, spareBits } from "./problem.ts";
import {
  evaluateProtocol,
  extend,
  historyFor,
  otherThan,
  silence,
  tableFor,
  type Agent,
  type LeakageDistortion,
  type Protocol,
} from "./protocol.ts";
import { channelOf, releaseOf } from "./release.ts";

/** A protocol and its exact figures under log-loss. They are achieved, and not proven optimal. */
export interface Interaction extends LeakageDistortion {
  readonly protocol: Protocol;
  /** L₁ + L₂, in bits. */
  readonly sumLeakage: number;
}

/** A protocol's channels are dense, and their size is quadratic in this. */
const MAX_VALUES = 5000;
/** How many opening messages `compareRounds` tries. */
const OPENINGS = 3;

/** `options`, reporting its progress as part `part` of `parts`. */
function stage(options: SearchOptions, part: number, parts: number): SearchOptions {
  return { ...options, onProgress: (fraction) => options.onProgress?.((part + fraction) / parts) };
}

/**
 * The iterative K-round algorithm (Moraffah and Sankar 2015). The agents speak in turn, from `first` (default A). Round
 * k solves a privacy funnel whose side information is the listener's public value and the messages so far, so that
 * the listener then knows `utilityBits[k]` bits of the speaker's public value in all.
 */
export async function interact(
  source: Joint,
  utilityBits: readonly number[],
  { first = "A", ...options }: SearchOptions & { readonly first?: Agent } = {},
): Promise<Interaction> {
  if (utilityBits.length === 0) throw new RangeError("there must be a utility for at least one round");
  const tables = { A: tableFor(source, "A"), B: tableFor(source, "B") };
  if (Math.max(tables.A.shape[0], tables.B.shape[0]) > MAX_VALUES) {
    throw new RangeError(`an agent has over ${MAX_VALUES} public values: use fewer columns, or bin them`);
  }
  const speakers = utilityBits.map((_, round) => (round % 2 ? otherThan(first) : first));
  speakers.forEach((speaker, k) =>
    spareBits(`round ${k + 1}'s utility`, utilityBits[k], jointEntropy(tables[speaker], "x")),
  );

  // Each open end of the tree is a transcript, and the list of replies that its next message joins.
  const root: Protocol[] = [];
  let ends = [{ transcript: silence(tables.A), siblings: root }];
  for (const [round, speaker] of speakers.entries()) {
    const problem = problemOf(
      tables[speaker],
      ends.map(({ transcript }) => historyFor(transcript, speaker)),
    );
    const { outputs } = await solve(problem, utilityBits[round], stage(options, round, speakers.length));
    const [values] = tables[speaker].shape;
    ends = ends.flatMap(({ transcript, siblings }, h) => {
      const channel = channelOf(releaseOf(outputs, values, h * values));
      const replies: Protocol[] = [];
      const isLast = round === speakers.length - 1;
      siblings.push(isLast ? { speaker, channel } : { speaker, channel, replies });
      return range(isLast ? 0 : channel.outputs).map((message) => ({
        transcript: extend(transcript, { speaker, channel }, message),
        siblings: replies,
      }));
    });
  }
  const figures = evaluateProtocol(source, root[0]);
  return { protocol: root[0], ...figures, sumLeakage: figures.leakage1 + figures.leakage2 };
}

/**
 * One round against two, when only B needs data: `utilityBits` of X₁. In one round, A speaks. In two, B first tells A
 * something of X₂, which lets A fit its message to what B knows; the best of a few such openings is returned. That may
 * leak more than one round does, in which case B should stay silent.
 */
export async function compareRounds(
  source: Joint,
  utilityBits: number,
  options: SearchOptions = {},
): Promise<{ oneRound: Interaction; twoRounds: Interaction }> {
  const oneRound = await interact(source, [utilityBits], stage(options, 0, OPENINGS + 1));
  const [known, all] = [mutualInformation(source, "x2", "x1"), jointEntropy(source, "x2")];
  const tries: Interaction[] = [];
  for (let opening = 1; opening <= OPENINGS; opening++) {
    const openingBits = known + ((all - known) * opening) / OPENINGS;
    // Later openings say more. Once one alone leaks more than a whole exchange, no reply can save it.
    const { sumLeakage } = await interact(source, [openingBits], { ...options, onProgress: undefined, first: "B" });
    if (tries.length > 0 && [oneRound, ...tries].some((rival) => rival.sumLeakage <= sumLeakage)) break;
    tries.push(
      await interact(source, [openingBits, utilityBits], { ...stage(options, opening, OPENINGS + 1), first: "B" }),
    );
  }
  return { oneRound, twoRounds: tries.reduce((best, rival) => (rival.sumLeakage < best.sumLeakage ? rival : best)) };
}
