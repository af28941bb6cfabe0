import { range, type Axes, type Joint } from "@lwpir/infotheory";
import { isBest, type SearchOptions } from "./funnel.ts";
import { agglomerate, clustersAfter, type Merge } from "./merge.ts";
import { clusterOf, evaluate, problemOf, ROUNDING, spareBits, tableOf, type Problem } from "./problem.ts";
import { releaseOf, type Release } from "./release.ts";
import { centresOf, relax, softOutputs, type SoftClusters } from "./soft-bottleneck.ts";

/** The parts that a joint distribution's axes play in a bottleneck. */
export interface BottleneckRoles {
  /** X: what is compressed. */
  readonly input: Axes;
  /** Y: what the summary should tell about. */
  readonly relevant: Axes;
}

/** What a summary U of X achieves. */
export interface BottleneckPoint {
  /** I(X; U), in bits. */
  readonly compressionBits: number;
  /** I(Y; U), in bits. */
  readonly relevanceBits: number;
}

/** Achieved points of the information plane, from the most relevant down. */
export interface BottleneckCurve {
  /** One point for each number of clusters, from all the input's values to 1 (Slonim and Tishby 1999). */
  readonly merged: readonly (BottleneckPoint & { readonly clusters: number })[];
  /** Local minima of I(X; U) − β I(Y; U) among randomised summaries. */
  readonly randomised: readonly (BottleneckPoint & { readonly beta: number })[];
}

/** The randomised search starts from this many merged clusters. */
const SOFT_CLUSTERS = 64;
const SLOPES = 30;
const BISECTIONS = 8;

function setUp(
  joint: Joint,
  { input, relevant }: BottleneckRoles,
): { problem: Problem; values: number; whole: BottleneckPoint } {
  const table = tableOf(joint, { public: input, private: relevant });
  const problem = problemOf(table);
  const whole = evaluate(
    problem,
    problem.inputs.map((each) => clusterOf([each])),
  );
  return {
    problem,
    values: table.shape[0],
    whole: { compressionBits: whole.utilityBits, relevanceBits: whole.leakageBits },
  };
}

/** Merges down to one cluster, each time the pair that loses the least relevance. */
function hierarchy(problem: Problem): Merge[] {
  return agglomerate(problem, { spends: "private", budget: Infinity, score: (_, privateLoss) => -privateLoss });
}

/** Reverse annealing: β falls geometrically through the slopes of the curve, each solution starting the next. */
function* anneal(
  problem: Problem,
  merges: readonly Merge[],
  whole: BottleneckPoint,
  slopes: number,
): Generator<SoftClusters> {
  if (whole.relevanceBits < 1e-9) return;
  const chord = whole.compressionBits / whole.relevanceBits;
  const [high, low] = [4 * chord, Math.max(1, chord / 16)];
  const start = clustersAfter(problem, merges.slice(0, Math.max(0, problem.inputs.length - SOFT_CLUSTERS)));
  let centres: readonly Float64Array[] = centresOf(problem, start);
  for (const i of range(slopes)) {
    const beta = high * (low / high) ** (i / Math.max(1, slopes - 1));
    const soft = relax(problem, centres, beta);
    centres = soft.centres;
    yield soft;
  }
}

/** The trade-off between compression and relevance. The randomised curve has `points` points; "greedy" leaves it out. */
export function bottleneckCurve(
  joint: Joint,
  roles: BottleneckRoles,
  { method, points = SLOPES }: Pick<SearchOptions, "method"> & { readonly points?: number } = {},
): BottleneckCurve {
  if (!Number.isInteger(points) || points < 1)
    throw new RangeError(`points is ${points}, but must be a whole number from 1`);
  const { problem, whole } = setUp(joint, roles);
  const merges = hierarchy(problem);
  const merged = [{ ...whole, clusters: problem.inputs.length }];
  merges.forEach(({ publicLoss, privateLoss }, i) =>
    merged.push({
      compressionBits: Math.max(0, merged[i].compressionBits - publicLoss),
      relevanceBits: Math.max(0, merged[i].relevanceBits - privateLoss),
      clusters: merged[i].clusters - 1,
    }),
  );
  const soft = isBest(method) ? anneal(problem, merges, whole, points) : [];
  return {
    merged,
    randomised: Array.from(soft, ({ compressionBits, relevanceBits, beta }) => ({
      compressionBits,
      relevanceBits,
      beta,
    })),
  };
}

/** Of the randomised summaries with enough relevance, the one that pays the least compression for each bit of it. */
function bestSoft(problem: Problem, path: Iterable<SoftClusters>, wanted: number): SoftClusters | undefined {
  const enough: SoftClusters[] = [];
  let tooLow = 1;
  for (const soft of path) {
    if (soft.relevanceBits < wanted) {
      tooLow = soft.beta;
      break;
    }
    enough.push(soft);
  }
  if (enough.length === 0) return undefined;
  for (let step = 0; step < BISECTIONS; step++) {
    const { centres, beta } = enough[enough.length - 1];
    const soft = relax(problem, centres, Math.sqrt(tooLow * beta));
    if (soft.relevanceBits < wanted) tooLow = soft.beta;
    else enough.push(soft);
  }
  const price = (soft: SoftClusters): number => soft.compressionBits / soft.relevanceBits;
  return enough.reduce((best, soft) => (price(soft) < price(best) ? soft : best));
}

/**
 * The information bottleneck: minimise I(X; U) over P(U | X), subject to I(Y; U) ≥ `relevanceBits`. The result is
 * achieved, and not proven optimal.
 *
 * The greedy method makes the allowed merge that compresses most, while there is one (Makhdoumi et al. 2014). The
 * default also tries merging by least relevance lost, and randomised summaries, and keeps the best of the three.
 */
export function bottleneck(
  joint: Joint,
  roles: BottleneckRoles,
  relevanceBits: number,
  { method }: Pick<SearchOptions, "method"> = {},
): Release & BottleneckPoint {
  const { problem, values, whole } = setUp(joint, roles);
  const budget = spareBits("relevance", relevanceBits, whole.relevanceBits);
  const greedy = agglomerate(problem, { spends: "private", budget, score: (publicLoss) => publicLoss });
  const mechanisms = [clustersAfter(problem, greedy)];
  if (isBest(method) && relevanceBits > 0) {
    const merges = hierarchy(problem);
    let lost = 0;
    mechanisms.push(
      clustersAfter(
        problem,
        merges.filter(({ privateLoss }) => (lost += Math.max(0, privateLoss)) <= budget + ROUNDING),
      ),
    );
    const soft = bestSoft(problem, anneal(problem, merges, whole, SLOPES), relevanceBits);
    if (soft) mechanisms.push(softOutputs(problem, soft, Math.min(1, (relevanceBits + 1e-9) / soft.relevanceBits)));
  }
  const best = mechanisms
    .map((outputs) => evaluate(problem, outputs))
    .reduce((leader, rival) => (rival.utilityBits < leader.utilityBits - ROUNDING ? rival : leader));
  return { ...releaseOf(best.outputs, values), compressionBits: best.utilityBits, relevanceBits: best.leakageBits };
}
