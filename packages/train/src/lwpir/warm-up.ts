import { range, standardNormal, type Random } from "@lwpir/infotheory";
import type { Subset } from "@lwpir/retrieval";
import { bitBlock, hullSlopes, lowerHull, quantizerOf, type Block, type Quantizer } from "@lwpir/theory";
import type { ProgressListener } from "../game/game.ts";
import { inStages } from "../game/progress.ts";
import { annealAnswers } from "./anneal.ts";

/** The distinct tables learned for one distribution of blocks, each measured exactly. */
export interface Repertoire {
  readonly block: Block;
  readonly quantizers: Map<string, Quantizer>;
}

/** The most weights in one batch of answer networks, which bounds memory. */
export const MAX_WEIGHTS = 2 ** 19;
const MAX_REPLICAS = 384;

/** Measures a table and adds it to a repertoire. */
export function remember({ block, quantizers }: Repertoire, table: readonly number[]): void {
  const key = table.join();
  if (!quantizers.has(key)) quantizers.set(key, quantizerOf(block, table, "entropy"));
}

/** The tables of a repertoire that no mixture of the others beats. */
export function bestOf({ quantizers }: Repertoire): Quantizer[] {
  return lowerHull([...quantizers.values()]);
}

/** Prices of a wrong bit from 1 to 16 bits, closest together at the low end, where most good tables lie. */
function spreadSlopes(replicas: number): number[] {
  return range(replicas).map((r) => 16 ** (((r + 0.5) / replicas) ** 1.5));
}

/** Prices near those at which two known tables tie: a better table, if there is one, wins at one of them. */
function aimedSlopes(replicas: number, repertoire: Repertoire, random: Random): number[] {
  const ties = hullSlopes(bestOf(repertoire));
  if (ties.length === 0) return spreadSlopes(replicas);
  return range(replicas).map((r) => ties[r % ties.length] * Math.exp(standardNormal(random) / 10));
}

/**
 * Trains the answer network alone, for a query that hides the wanted file uniformly in each subset.
 * Returns a repertoire for each `kind` of subset. Subsets of one size train as one tensor, in two rounds.
 */
export async function warmUp(
  subsets: readonly Subset[],
  random: Random,
  onProgress?: ProgressListener,
): Promise<Map<string, Repertoire>> {
  const repertoires = new Map<string, Repertoire>();
  for (const { kind, blocks } of subsets) {
    if (repertoires.has(kind)) continue;
    const repertoire = { block: bitBlock(blocks), quantizers: new Map() };
    // Sending the block as it is needs no learning, and makes every budget reachable.
    remember(repertoire, range(blocks.length));
    repertoires.set(kind, repertoire);
  }

  const rounds = [...new Set(subsets.map(({ blocks }) => blocks.length))].flatMap((size) => {
    const group = [...repertoires.values()].filter(({ block }) => block.probabilities.length === size);
    const replicas = Math.min(MAX_REPLICAS, Math.floor(MAX_WEIGHTS / (group.length * size * size)));
    return [spreadSlopes, (count: number, known: Repertoire) => aimedSlopes(count, known, random)].map((slopesFor) => ({
      work: 2 ** 15 + group.length * replicas * size * size,
      async run(report: ProgressListener) {
        const blocks = group.map(({ block }) => block.probabilities);
        const tables = await annealAnswers(
          blocks,
          group.map((known) => slopesFor(replicas, known)),
          random,
          report,
        );
        group.forEach((repertoire, b) => tables[b].forEach((table) => remember(repertoire, table)));
      },
    }));
  });
  await inStages(rounds, onProgress);
  return repertoires;
}
