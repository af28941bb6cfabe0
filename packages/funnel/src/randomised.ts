import { range, sum, type Random } from "@lwpir/infotheory";
import type { Column, LinearSolver } from "@lwpir/theory";
import { outputSearch } from "./pricing.ts";
import { assessor, clusterOf, type Input, type Output, type Problem } from "./problem.ts";

const ROUNDS = 30;
/** The search ends early once this many rounds have together gained under `STALL` of all that can be hidden. */
const WINDOW = 4;
const STALL = 1e-4;
/** Searches from each output in use, each round. */
const SEARCHES = 3;
/** An output is forgotten after this many rounds unused. */
const PATIENCE = 3;
/** The most inputs in one linear program, whose time grows faster than its size. */
const BLOCK = 750;
/** Bits of the budget left unspent, to cover the solver's tolerance and the rounding of saved chances. */
const MARGIN = 2e-8;

/** An output on offer to the linear program, which chooses how much of it to use. */
interface Offer extends Column {
  readonly output: Output;
  lastUsed: number;
}

/** Scales the outputs so that each input's chances sum to exactly 1. */
function normalised(used: readonly (readonly [Output, number])[]): Output[] {
  const totals = new Map<Input, number>();
  for (const [output, amount] of used) {
    for (const [input, chance] of output) totals.set(input, (totals.get(input) ?? 0) + amount * chance);
  }
  return used.map(
    ([output, amount]) =>
      new Map([...output].map(([input, chance]) => [input, (amount * chance) / (totals.get(input) ?? 1)])),
  );
}

/**
 * Column generation. Distortion and equivocation are sums over outputs, and scale with each, so the best use of a set
 * of outputs is a linear program: one row for each input, and one for the budget. Its prices guide the search for more.
 */
function searchBlock(problem: Problem, budget: number, { solve, random, report }: Tools): Output[] {
  const { inputs } = problem;
  const assess = assessor(problem);
  const search = outputSearch(problem, random);
  const rowOf = new Map(inputs.map((input, row) => [input, row]));
  const rows = [
    ...inputs.map(() => ({ relation: "=", bound: 1 }) as const),
    { relation: "<=", bound: budget } as const,
  ];

  function offer(output: Output, lastUsed: number): Offer {
    const { distortion, equivocation } = assess(output);
    const entries = [...output].map(([input, chance]) => [rowOf.get(input) ?? 0, chance] as const);
    const spent = output.size > 1 ? Math.max(0, distortion) : 0;
    return { output, lastUsed, cost: -equivocation, entries: [...entries, [inputs.length, spent]] };
  }

  // Releasing X itself is always within the budget, so these keep the program feasible.
  let offers = [...inputs.map((input) => clusterOf([input])), clusterOf(inputs)].map((output) =>
    offer(output, Infinity),
  );
  const hideable = sum(offers.slice(0, -1).map(({ cost }) => cost)) - offers[inputs.length].cost;
  const costs: number[] = [];
  for (let round = 1; ; round++) {
    const solution = solve({ rows, columns: offers });
    if (!solution) throw new Error("GLPK found no mechanism, though releasing the input is one");
    const { values, duals, certificate } = solution;
    const used: [Output, number][] = [];
    for (const [j, each] of offers.entries()) {
      if (values[j] <= 1e-10) continue;
      used.push([each.output, values[j]]);
      each.lastUsed = Math.max(each.lastUsed, round);
    }
    report(round / ROUNDS);
    costs.unshift(certificate.upper);
    if (round === ROUNDS || costs[WINDOW] - costs[0] <= STALL * hideable) return normalised(used);

    const prices = {
      inputs: new Map(inputs.map((input, row) => [input, -duals[row]])),
      distortion: -duals[inputs.length],
    };
    const found = new Map<string, Output>();
    for (const [start] of used) {
      for (let i = 0; i < SEARCHES; i++) {
        const output = search(start, prices);
        if (output)
          found.set(
            [...output.keys()]
              .map(({ value }) => value)
              .sort()
              .join(),
            output,
          );
      }
    }
    offers = offers.filter(({ lastUsed }) => round - lastUsed < PATIENCE);
    for (const output of found.values()) offers.push(offer(output, round));
  }
}

/** What the search needs besides the problem. */
export interface Tools {
  readonly solve: LinearSolver;
  readonly random: Random;
  /** Told the share of the work that is done. */
  report(fraction: number): void;
}

/**
 * A randomised mechanism with H(X | U, Z) at most `budget` bits, and as much equivocation as the search finds. A large
 * alphabet is dealt, by mass, into blocks that resemble each other, so the time is linear in its size.
 */
export function searchRandomised(problem: Problem, budget: number, tools: Tools): Output[] {
  const count = Math.ceil(problem.inputs.length / BLOCK);
  const sorted = problem.inputs.toSorted((a, b) => a.side.cells[0] - b.side.cells[0] || a.mass - b.mass);
  const blocks = range(count).map((block) => sorted.filter((_, i) => i % count === block));
  const assess = assessor(problem);
  const most = blocks.map((inputs) => Math.max(0, assess(clusterOf(inputs)).distortion));
  const share = Math.min(1, Math.max(0, budget - MARGIN) / (sum(most) || 1));
  return blocks.flatMap((inputs, block) =>
    searchBlock({ ...problem, inputs }, share * most[block], {
      ...tools,
      report: (fraction) => tools.report((block + fraction) / count),
    }),
  );
}
