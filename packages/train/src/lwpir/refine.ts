import { range } from "@lwpir/infotheory";
import { liftTable, type BitSource, type Subset } from "@lwpir/retrieval";
import { hullSlopes, type AnswerTable } from "@lwpir/theory";
import { polish } from "./polish.ts";
import { bestOf, remember, type Repertoire } from "./warm-up.ts";

/** The repertoire of a subset. */
type Lookup = (subset: Subset) => Repertoire;

/** Adds what each of the game's tables does with each subset, while the other files are at their likeliest. */
export function rememberPlayed(
  subsets: readonly Subset[],
  repertoireOf: Lookup,
  tables: readonly (readonly number[])[],
): void {
  for (const table of new Map(tables.map((table) => [table.join(), table])).values()) {
    for (const subset of subsets) {
      const restricted = range(subset.blocks.length).map((block) => subset.blockOf(table[subset.databaseOf(block)]));
      remember(repertoireOf(subset), restricted);
    }
  }
}

/** Polishes every learned table at each slope where two of the best tie, until no new tie appears. */
export function polishRepertoire(repertoire: Repertoire): void {
  const learned = [...repertoire.quantizers.values()];
  const tried = new Set<number>();
  for (;;) {
    const slope = hullSlopes(bestOf(repertoire)).find((tie) => !tried.has(tie));
    if (slope === undefined) return;
    tried.add(slope);
    for (const { table } of learned) remember(repertoire, polish(repertoire.block, table, slope));
  }
}

/** Each subset's best learned answers, as tables over whole databases. */
export function answersFor(source: BitSource, subset: Subset, repertoire: Repertoire): AnswerTable[] {
  return bestOf(repertoire).map((quantizer) => ({ ...quantizer, table: liftTable(source, subset, quantizer.table) }));
}
