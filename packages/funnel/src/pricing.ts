import { entropyTerm, sumOfEntropyTerms, type Random } from "@lwpir/infotheory";
import { addTo, type Input, type Output, type Problem, type Sparse } from "./problem.ts";

/** The linear program's prices: of using up each input, and of a bit of distortion. */
export interface Prices {
  readonly inputs: ReadonlyMap<Input, number>;
  readonly distortion: number;
}

/** Partners tried for each input added. With many more, every search would pick the same few rare inputs. */
const TRIES = 16;
/** The factors by which one polish tries to scale each chance, coarse to fine. */
const STEPS = [2, 2, 1.4, 1.15];
/** The most inputs added in one search, and the most that it starts from. */
const MAX_SUPPORT = 24;
/** Profit per unit of mass, in bits, below which an output is not worth offering. */
const WORTHWHILE = 1e-7;

function entropyChange(dense: Float64Array, { cells, masses }: Sparse, scale: number): number {
  let bits = 0;
  for (let i = 0; i < cells.length; i++) {
    bits += entropyTerm(dense[cells[i]] + scale * masses[i]) - entropyTerm(dense[cells[i]]);
  }
  return bits;
}

/** Draws an input that the receiver could confuse with a given one: one that shares a value of Z. */
function partnerSampler(inputs: readonly Input[], random: Random): (input: Input) => Input {
  const bySide = new Map<number, Input[]>();
  for (const input of inputs) {
    for (const z of input.side.cells) {
      if (!bySide.has(z)) bySide.set(z, []);
      bySide.get(z)?.push(input);
    }
  }
  return ({ side: { cells } }) => {
    const peers = bySide.get(cells[random.below(cells.length)]) ?? inputs;
    // The heavier of two, since a rare input is soon used up.
    const [a, b] = [peers[random.below(peers.length)], peers[random.below(peers.length)]];
    return a.mass >= b.mass ? a : b;
  };
}

/**
 * Returns a local search for an output, near a given one, whose equivocation exceeds its price.
 *
 * Among the outputs with one posterior on (Y, Z), distortion is least at a vertex, so the best outputs mix few inputs.
 * But an input's first trace only adds distortion, so no gradient leads to it: the search adds inputs by jumps.
 */
export function outputSearch(problem: Problem, random: Random): (start: Output, prices: Prices) => Output | undefined {
  const side = new Float64Array(problem.sides);
  const joint = new Float64Array(problem.sides * problem.secrets);
  const partnerOf = partnerSampler(problem.inputs, random);
  const sideBits = new Map(problem.inputs.map((input) => [input, sumOfEntropyTerms(input.side.masses)]));

  return (start, prices) => {
    const chances = new Map<Input, number>();
    let [profit, mass] = [0, 0];

    function gain(input: Input, step: number): number {
      const chance = chances.get(input) ?? 0;
      const apart = input.mass * (entropyTerm(chance + step) - entropyTerm(chance)) + step * (sideBits.get(input) ?? 0);
      const known = entropyChange(side, input.side, step);
      const equivocation = entropyChange(joint, input.joint, step) - known;
      return equivocation - prices.distortion * (apart - known) - step * (prices.inputs.get(input) ?? 0);
    }

    function move(input: Input, step: number): void {
      profit += gain(input, step);
      mass += step * input.mass;
      addTo(side, input.side, step);
      addTo(joint, input.joint, step);
      const chance = (chances.get(input) ?? 0) + step;
      if (chance > 0) chances.set(input, chance);
      else chances.delete(input);
    }

    /** Makes the move that leaves the most profit per unit of mass, if that exceeds `toBeat`. */
    function makeBest(moves: readonly (readonly [Input, number])[], toBeat: number): boolean {
      let best: readonly [Input, number] | undefined;
      for (const [input, step] of moves) {
        const massAfter = mass + step * input.mass;
        const rate = massAfter > 1e-6 * mass ? (profit + gain(input, step)) / massAfter : -Infinity;
        if (rate > toBeat + 1e-13) [best, toBeat] = [[input, step], rate];
      }
      if (best) move(...best);
      return best !== undefined;
    }

    function addInput(toBeat: number): boolean {
      const members = [...chances.keys()];
      const moves: [Input, number][] = [];
      for (let i = 0; i < TRIES; i++) {
        const partner = partnerOf(members[random.below(members.length)]);
        const share = (mass / members.length) * 2 ** (1 - 3 * random.uniform());
        if (!chances.has(partner)) moves.push([partner, share / partner.mass]);
      }
      return makeBest(moves, toBeat);
    }

    function polish(): void {
      for (const factor of STEPS) {
        for (const [input, chance] of [...chances]) {
          const steps = [-chance, chance * (factor - 1), chance * (1 / factor - 1)];
          makeBest(
            steps.map((step) => [input, step]),
            profit / mass,
          );
        }
      }
    }

    let members = [...start];
    if (members.length > MAX_SUPPORT) members = [members[random.below(members.length)]];
    else if (members.length > 1 && random.below(2)) members.splice(random.below(members.length), 1);
    for (const [input, chance] of members) move(input, chance);
    // The first input is added even at a loss, to leave the start's own neighbourhood.
    for (let added = 0; added < MAX_SUPPORT && addInput(added ? profit / mass : -Infinity); added++) polish();

    for (const [input, chance] of chances) {
      addTo(side, input.side, -chance);
      addTo(joint, input.joint, -chance);
    }
    const largest = Math.max(...chances.values());
    return profit / mass > WORTHWHILE
      ? new Map([...chances].map(([input, chance]) => [input, chance / largest]))
      : undefined;
  };
}
