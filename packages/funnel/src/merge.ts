import { entropyTerm } from "@lwpir/infotheory";
import { addTo, clusterOf, ROUNDING, type Input, type Output, type Problem, type Sparse } from "./problem.ts";

/** Which merges are allowed, and which is wanted most. Merging loses bits of I(X; U, Z) and of I(Y; U, Z). */
export interface MergeRule {
  /** The loss that counts against `budget`. */
  readonly spends: "public" | "private";
  readonly budget: number;
  /** The allowed merge of highest score is made. */
  score(publicLoss: number, privateLoss: number): number;
}

/** One step. Clusters are numbered as the problem's inputs are, and each merge makes the next number. */
export interface Merge {
  readonly first: number;
  readonly second: number;
  readonly publicLoss: number;
  readonly privateLoss: number;
}

/** A sparse table with each mass's entropy term, which a scan would otherwise compute once for every pair. */
interface Profile extends Sparse {
  readonly terms: Float64Array;
}

interface Cluster {
  readonly id: number;
  readonly side: Profile;
  readonly joint: Profile;
  merged: boolean;
  /** The best merge with an older cluster when they were last scanned. Its score bounds every such merge since. */
  best?: Merge;
  score: number;
}

const profileOf = ({ cells, masses }: Sparse): Profile => ({ cells, masses, terms: masses.map(entropyTerm) });

/** One profile spread out densely, so that others are compared with it in time proportional to their own cells. */
class Probe {
  private readonly masses: Float64Array;
  private readonly terms: Float64Array;

  constructor(cells: number) {
    this.masses = new Float64Array(cells);
    this.terms = new Float64Array(cells);
  }

  load({ cells, masses, terms }: Profile): void {
    for (let i = 0; i < cells.length; i++) {
      this.masses[cells[i]] = masses[i];
      this.terms[cells[i]] = terms[i];
    }
  }

  clear({ cells }: Profile): void {
    for (let i = 0; i < cells.length; i++) this.masses[cells[i]] = 0;
  }

  /** The entropy that is lost by no longer telling `other` from the loaded profile, in bits. */
  loss({ cells, masses, terms }: Profile): number {
    let bits = 0;
    for (let i = 0; i < cells.length; i++) {
      const mass = this.masses[cells[i]];
      if (mass > 0) bits += this.terms[cells[i]] + terms[i] - entropyTerm(mass + masses[i]);
    }
    return bits;
  }

  /** The sum of two profiles. Nothing may be loaded. */
  union(a: Profile, b: Profile): Profile {
    addTo(this.masses, a, 1);
    const cells = new Int32Array([...a.cells, ...b.cells.filter((cell) => this.masses[cell] === 0)]);
    addTo(this.masses, b, 1);
    const union = profileOf({ cells, masses: Float64Array.from(cells, (cell) => this.masses[cell]) });
    this.clear(union);
    return union;
  }
}

/**
 * Starts from U = X and makes the best allowed merge until none is left: the engine of every agglomerative method here.
 *
 * A pair's losses never change, and a pair that the budget has ruled out stays ruled out. So each cluster remembers
 * just its best older partner, and is scanned again only if that stale merge would otherwise be chosen (as in
 * Müllner 2011). Memory is linear in the inputs, and time about quadratic.
 */
export function agglomerate({ inputs, sides, secrets }: Problem, rule: MergeRule): Merge[] {
  const [sideProbe, jointProbe] = [new Probe(sides), new Probe(sides * secrets)];
  const spendsPublic = rule.spends === "public";
  let budget = rule.budget + ROUNDING;
  const clusters = inputs.map(({ side, joint }, id): Cluster => {
    return { id, side: profileOf(side), joint: profileOf(joint), merged: false, best: undefined, score: 0 };
  });
  // Heavy clusters are many others' favourites. Coming last, they hold those pairs themselves, so one merge stales few.
  let live = clusters.toSorted((a, b) => inputs[a.id].mass - inputs[b.id].mass);

  function scan(cluster: Cluster): void {
    sideProbe.load(cluster.side);
    jointProbe.load(cluster.joint);
    cluster.best = undefined;
    cluster.score = -Infinity;
    for (const other of live) {
      if (other === cluster) break;
      const publicLoss = sideProbe.loss(other.side);
      if (spendsPublic && publicLoss > budget) continue;
      const privateLoss = publicLoss === 0 ? 0 : publicLoss - jointProbe.loss(other.joint);
      if (!spendsPublic && privateLoss > budget) continue;
      const score = rule.score(publicLoss, privateLoss);
      if (score <= cluster.score) continue;
      cluster.score = score;
      cluster.best = { first: other.id, second: cluster.id, publicLoss, privateLoss };
    }
    sideProbe.clear(cluster.side);
    jointProbe.clear(cluster.joint);
  }

  live.forEach(scan);
  const merges: Merge[] = [];
  for (;;) {
    const top = live.reduce((leader, cluster) => (cluster.score >= leader.score ? cluster : leader));
    if (!top.best) return merges;
    const partner = clusters[top.best.first];
    const cost = spendsPublic ? top.best.publicLoss : top.best.privateLoss;
    if (partner.merged || cost > budget) {
      scan(top);
      continue;
    }
    merges.push(top.best);
    budget -= Math.max(0, cost);
    top.merged = partner.merged = true;
    const [side, joint] = [sideProbe.union(partner.side, top.side), jointProbe.union(partner.joint, top.joint)];
    const union: Cluster = { id: clusters.length, side, joint, merged: false, best: undefined, score: 0 };
    clusters.push(union);
    live = [...live.filter((cluster) => !cluster.merged), union];
    scan(union);
  }
}

/** The clusters that `merges` leave. */
export function clustersAfter({ inputs }: Problem, merges: readonly Merge[]): Output[] {
  // Walking back from the last merge tells each cluster which final one it ends in.
  const ends: number[] = new Array(inputs.length + merges.length);
  for (let id = ends.length - 1; id >= 0; id--) {
    ends[id] ??= id;
    const merge = merges[id - inputs.length];
    if (merge) ends[merge.first] = ends[merge.second] = ends[id];
  }
  const members = new Map<number, Input[]>(ends.map((end) => [end, []]));
  inputs.forEach((input, id) => members.get(ends[id])?.push(input));
  return [...members.values()].map(clusterOf);
}
