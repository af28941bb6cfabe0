import { range, shuffle, type Random } from "@lwpir/infotheory";
import type { Budget, TableQuery } from "@lwpir/retrieval";
import type { TableProblem } from "@lwpir/theory";
import type { ProgressListener } from "../game/game.ts";
import { inStages } from "../game/progress.ts";
import { playContest, type Recipe } from "./contest.ts";
import { MAX_QUERIES, type TrainOptions } from "./options.ts";
import { MAX_WEIGHTS } from "./warm-up.ts";

/** Plays as many games as are asked for, in batches that fit in memory. */
export interface Tournament {
  /** How many replicas one budget deserves. */
  readonly copies: number;
  /** Plays one replica for each budget, and returns each one's queries. */
  play(budgets: readonly Budget[], recipe: Recipe, onProgress: ProgressListener): Promise<TableQuery[][]>;
}

/** Sets up games whose answers start from the tables `learned` for each subset of the files. */
export function tournament(
  problem: TableProblem,
  learned: readonly { readonly files: readonly number[]; readonly table: readonly number[] }[],
  { loss = "alpha", alpha, privatizer, queries: asked }: TrainOptions,
  random: Random,
): Tournament {
  const distinct = (answers: typeof learned): (readonly number[])[] => [
    ...new Map(answers.map(({ table }) => [table.join(), table])).values(),
  ];
  const pool = distinct(learned);
  const capacity = MAX_WEIGHTS / problem.source.databases.length ** 2;
  const queries = asked ?? privatizer?.outputs ?? Math.min(pool.length, capacity, MAX_QUERIES);
  const perBatch = Math.max(1, Math.floor(capacity / queries));

  // A learned privatizer picks among the tables, so each should be there. A fixed one cannot, so the replicas try
  // many ways to give each query a table for the files that send it.
  const suitable = range(privatizer?.outputs ?? 0).map((q) =>
    distinct(learned.filter(({ files }) => files.every((m) => privatizer?.rows[m][q]))),
  );
  function startingTables(): (readonly number[])[] {
    const order = shuffle([...pool], random);
    return range(queries).map((q) =>
      suitable[q]?.length ? suitable[q][random.below(suitable[q].length)] : order[q % order.length],
    );
  }

  return {
    copies: Math.min(privatizer ? 512 : 32, perBatch),
    async play(all, recipe, onProgress) {
      const stages = range(Math.ceil(all.length / perBatch)).map((i) => {
        const budgets = all.slice(i * perBatch, (i + 1) * perBatch);
        const contest = { recipe, budgets, queries, start: budgets.map(startingTables), loss, alpha, privatizer };
        return {
          work: budgets.length,
          run: (report: ProgressListener) => playContest(problem, contest, random, report),
        };
      });
      return (await inStages(stages, onProgress)).flat();
    },
  };
}
