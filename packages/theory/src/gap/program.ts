import { max, range } from "@lwpir/infotheory";
import type { Column, LinearSolver, Row } from "../linear-program.ts";
import { blindWitness, releaseCost, sourcesOf, type Source, type Witness } from "./dual.ts";
import type { Flows } from "./levelling.ts";
import { cheapestOutput, leastDistortion, type GapProblem, type Instance } from "./problem.ts";

/*
 * The linear program of Huang et al. (2017), written in terms of change. Every source starts at its cheapest output,
 * its home, where the adversary collects the tallest bar gain(y) · P(x̂, y). The variables are the mass of each move
 * away from home, and how far the ceiling over each output's bars lies below the blind guess's gain, which no bar
 * can exceed. Changing nothing is then feasible, so
 * the simplex method pivots only for what does change. Few moves are ever made, so they are generated on demand.
 */

interface Move {
  readonly source: number;
  readonly output: number;
}

/** The parts of the program that no move or budget changes. */
interface Layout {
  readonly instance: Instance;
  readonly sources: readonly Source[];
  readonly homes: readonly number[];
  /** `bars[x̂][y]`, with every source at home. */
  readonly bars: readonly number[][];
}

/**
 * Minimise one figure while the other is at most `limit`. Both are offset by constants: distortion counts from the
 * least possible, and accuracy from what it would be with no ceiling lowered.
 */
interface Goal {
  readonly minimise: "accuracy" | "distortion";
  readonly limit: number;
  /** A value that is known to be the least possible, if it is ever reached. */
  readonly floor: number;
}

interface Restricted {
  readonly value: number;
  readonly moves: readonly Move[];
  readonly masses: Float64Array;
  readonly witness: Witness;
}

/** Below this, a saving or a price is rounding noise. */
const NEGLIGIBLE = 1e-10;

function layOut(problem: GapProblem, instance: Instance): Layout {
  const sources = sourcesOf(instance, problem.independent);
  const homes = sources.map(({ x }) => cheapestOutput(instance, x));
  const bars = range(instance.outputs).map(() => instance.prior.map(() => 0));
  sources.forEach(({ mass, secrets }, s) => secrets.forEach(([y, worth]) => (bars[homes[s]][y] += mass * worth)));
  return { instance, sources, homes, bars };
}

/** Solves the program with only the given moves. Bars and sources that no move touches get no row. */
function solveRestricted(solve: LinearSolver, layout: Layout, goal: Goal, moves: readonly Move[]): Restricted {
  const { instance, sources, homes, bars } = layout;
  const rows: Row[] = [{ relation: "<=", bound: goal.limit }];
  const addRow = (bound: number): number => rows.push({ relation: "<=", bound }) - 1;
  const barRows = bars.map(() => new Map<number, number>());
  const barRow = (output: number, y: number): number =>
    barRows[output].get(y) ?? (barRows[output].set(y, addRow(instance.blind - bars[output][y])), rows.length - 1);
  const column = (figure: Goal["minimise"], amount: number, entries: [number, number][]): Column =>
    figure === goal.minimise ? { cost: amount, entries } : { cost: 0, entries: [[0, amount], ...entries] };

  const sourceRows: number[] = [];
  const columns = moves.map(({ source, output }) => {
    const { x, mass, secrets } = sources[source];
    const entries: [number, number][] = [[(sourceRows[source] ??= addRow(mass)), 1]];
    for (const [y, worth] of secrets) entries.push([barRow(output, y), worth], [barRow(homes[source], y), -worth]);
    return column("distortion", instance.cost(x, output) - instance.cost(x, homes[source]), entries);
  });
  bars.forEach((heights, output) => {
    // Of the bars that stay as they are, only the tallest can hold the ceiling up.
    const still = heights.map((height, y) => (barRows[output].has(y) ? -1 : height));
    if (max(still) >= 0) barRow(output, still.indexOf(max(still)));
    const entries = [...barRows[output].values()].map((row): [number, number] => [row, 1]);
    columns.push(column("accuracy", -1, entries));
  });

  const solution = solve({ rows, columns });
  if (!solution) throw new Error("GLPK found no privatizer, although changing nothing is one");
  const { values, duals, certificate } = solution;
  const guesses = barRows.map((row) => instance.prior.map((_, y) => -duals[row.get(y) ?? -1] || 0));
  const price = goal.minimise === "accuracy" ? -duals[0] : 1;
  return { value: certificate.upper, moves, masses: values, witness: { guesses, price } };
}

/** For each source, the least that a unit of it costs at home or by one of the moves. */
function presentCosts({ instance, sources, homes }: Layout, { moves, witness }: Restricted): number[] {
  const costs = sources.map((source, s) => releaseCost(instance, witness, source, homes[s]));
  for (const { source, output } of moves) {
    costs[source] = Math.min(costs[source], releaseCost(instance, witness, sources[source], output));
  }
  return costs;
}

/** Moves that would lower those costs: the best for each source, and the best into each output. */
function improvingMoves(layout: Layout, restricted: Restricted, round: number): Move[] {
  const { instance, sources } = layout;
  const { witness } = restricted;
  const costs = presentCosts(layout, restricted);
  const { outputs } = instance;
  const intoOutput = range(outputs).map(() => ({ saving: 0, source: -1 }));
  const found = new Map<number, Move>();
  const add = (source: number, output: number): void => void found.set(source * outputs + output, { source, output });
  sources.forEach((source, s) => {
    let best = { saving: 0, output: -1 };
    // Many outputs tie. Starting each search somewhere else keeps the sources from all choosing the same one.
    const start = Math.imul(s + round * sources.length, 0x9e3779b1) >>> 8;
    for (let step = 0; step < outputs; step++) {
      const output = (start + step) % outputs;
      const saving = costs[s] - releaseCost(instance, witness, source, output);
      if (!(saving > NEGLIGIBLE)) continue;
      if (saving > best.saving + NEGLIGIBLE) best = { saving, output };
      const inAll = saving * source.mass;
      if (inAll > intoOutput[output].saving) intoOutput[output] = { saving: inAll, source: s };
    }
    if (best.output >= 0) add(s, best.output);
  });
  intoOutput.forEach(({ source }, output) => source >= 0 && add(source, output));
  return [...found.values()];
}

function generateMoves(solve: LinearSolver, layout: Layout, goal: Goal, start: readonly Move[]): Restricted {
  for (let round = 0, moves = start; ; round++) {
    const restricted = solveRestricted(solve, layout, goal, moves);
    const fresh = restricted.value <= goal.floor + NEGLIGIBLE ? [] : improvingMoves(layout, restricted, round);
    if (fresh.length === 0) return restricted;
    moves = [...moves, ...fresh];
  }
}

function flowsOf({ instance, sources, homes }: Layout, { moves, masses }: Restricted): Flows {
  const bySource = sources.map(({ mass }, s) => new Map([[homes[s], mass]]));
  moves.forEach(({ source, output }, j) => {
    const atHome = bySource[source].get(homes[source]) ?? 0;
    if (masses[j] > 0) bySource[source].set(output, masses[j]).set(homes[source], Math.max(0, atHome - masses[j]));
  });
  const flows = instance.joint.map(() => instance.prior.map(() => new Map<number, number>()));
  sources.forEach(({ x, secrets }, s) => secrets.forEach(([y]) => (flows[x][y] = bySource[s])));
  return flows;
}

/** Solves either form, under any distortion, by column generation. */
export function solveByProgram(
  solve: LinearSolver,
  problem: GapProblem,
  instance: Instance,
  budget: number,
): { flows: Flows; witness: Witness } {
  const layout = layOut(problem, instance);
  const limit = Math.max(0, budget - leastDistortion(instance));
  const floor = instance.blind * (1 - instance.outputs);
  const best = generateMoves(solve, layout, { minimise: "accuracy", limit, floor }, []);
  const isBlind = best.value <= floor + NEGLIGIBLE;
  const witness = isBlind ? blindWitness(instance) : best.witness;
  if (witness.price > 0) return { flows: flowsOf(layout, best), witness };

  // The budget is more than is needed, so find the least distortion that does as well.
  const used = best.moves.filter((_, j) => best.masses[j] > 0);
  const thrifty = generateMoves(solve, layout, { minimise: "distortion", limit: best.value, floor: 0 }, used);
  return { flows: flowsOf(layout, thrifty), witness };
}
