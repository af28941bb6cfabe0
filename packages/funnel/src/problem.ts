import { entropyTerm, jointEntropy, regroup, sum, sumOfEntropyTerms, type Axes, type Joint } from "@lwpir/infotheory";

/** The parts that a joint distribution's axes play. They may overlap. */
export interface Roles {
  /** X: what the mechanism reads, and what the receiver should learn. */
  readonly public: Axes;
  /** Y: what should stay hidden. */
  readonly private: Axes;
  /** Z: what the receiver already knows. The mechanism does not see it. */
  readonly side?: Axes;
}

/** The cells of a table that have mass. */
export interface Sparse {
  readonly cells: Int32Array;
  readonly masses: Float64Array;
}

/** A public value x that can occur. */
export interface Input {
  /** Its number among all the public values. */
  readonly value: number;
  /** P(x). */
  readonly mass: number;
  /** P(x, z), by z. */
  readonly side: Sparse;
  /** P(x, z, y), by the pair (z, y). */
  readonly joint: Sparse;
}

/** One release from X to a receiver who knows Z, in the form that every solver works on. */
export interface Problem {
  readonly inputs: readonly Input[];
  /** The numbers of values of Z and of Y. */
  readonly sides: number;
  readonly secrets: number;
  /** H(X) and H(Y), in bits. */
  readonly publicBits: number;
  readonly privateBits: number;
}

/** One output u of a mechanism: P(u | x) for the inputs that can give it. */
export type Output = ReadonlyMap<Input, number>;

/** A mechanism and its exact figures, in bits. */
export interface Candidate {
  readonly outputs: readonly Output[];
  /** I(X; U, Z). */
  readonly utilityBits: number;
  /** I(Y; U, Z). */
  readonly leakageBits: number;
}

/** Merging takes time quadratic in the public values. */
const MAX_INPUTS = 50_000;

/** Figures closer than this, in bits, differ only by rounding. */
export const ROUNDING = 1e-12;

/** The cells of `dense` that have mass, numbered from `offset`. */
function sparse(dense: Readonly<Float64Array>, offset = 0): Sparse {
  const cells: number[] = [];
  for (let cell = 0; cell < dense.length; cell++) if (dense[cell] > 0) cells.push(cell);
  return {
    cells: new Int32Array(cells.map((cell) => cell + offset)),
    masses: new Float64Array(cells.map((cell) => dense[cell])),
  };
}

/** Adds `scale` times a sparse table to a dense one. */
export function addTo(dense: Float64Array, { cells, masses }: Sparse, scale: number): void {
  for (let i = 0; i < cells.length; i++) dense[cells[i]] += scale * masses[i];
}

/** P(x, z, y) as a table with those three axes. */
export function tableOf(joint: Joint, roles: Roles): Joint {
  return regroup(joint, { x: roles.public, z: roles.side ?? [], y: roles.private });
}

/** The chance of the messages so far is `speaker[x] · listener[z]`, since each depends on one agent's data alone. */
export interface History {
  readonly speaker: ArrayLike<number>;
  readonly listener: ArrayLike<number>;
}

/**
 * The problem for a table of P(x, z, y). Earlier messages are known to both agents, so the h-th of `histories` becomes
 * part of both X and Z: public value x is numbered h·|X| + x.
 */
export function problemOf(table: Joint, histories?: readonly History[]): Problem {
  const [values, sides, secrets] = table.shape;
  const inputs: Input[] = [];
  (histories ?? [undefined]).forEach((history, h) => {
    for (let x = 0; x < values; x++) {
      if (history?.speaker[x] === 0) continue;
      const joint = table.p.slice(x * sides * secrets, (x + 1) * sides * secrets);
      const side = new Float64Array(sides);
      for (let cell = 0; cell < joint.length; cell++) {
        const z = Math.floor(cell / secrets);
        if (history) joint[cell] *= history.speaker[x] * history.listener[z];
        side[z] += joint[cell];
      }
      const mass = sum(side);
      if (mass === 0) continue;
      inputs.push({
        value: h * values + x,
        mass,
        side: sparse(side, h * sides),
        joint: sparse(joint, h * joint.length),
      });
      if (inputs.length > MAX_INPUTS) {
        throw new RangeError(`there are over ${MAX_INPUTS} public values: use fewer columns, or bin them`);
      }
    }
  });
  const [publicBits, privateBits] = [jointEntropy(table, "x"), jointEntropy(table, "y")];
  return { inputs, sides: sides * (histories?.length ?? 1), secrets, publicBits, privateBits };
}

/** One output's shares of H(X | U, Z) and H(Y | U, Z), in bits. A mechanism's figures are their sums. */
export interface Shares {
  readonly distortion: number;
  readonly equivocation: number;
}

/** Returns the function that measures one output, in time proportional to its inputs' cells. */
export function assessor({ sides, secrets }: Problem): (output: Output) => Shares {
  const scratch = new Float64Array(sides * secrets);

  function mixedEntropy(output: Output, part: "side" | "joint"): number {
    for (const [input, chance] of output) addTo(scratch, input[part], chance);
    let bits = 0;
    for (const input of output.keys()) {
      for (const cell of input[part].cells) {
        bits += entropyTerm(scratch[cell]);
        scratch[cell] = 0;
      }
    }
    return bits;
  }

  return (output) => {
    let apart = 0;
    for (const [{ mass, side }, chance] of output) {
      apart += mass * entropyTerm(chance) + chance * sumOfEntropyTerms(side.masses);
    }
    const known = mixedEntropy(output, "side");
    return { distortion: apart - known, equivocation: mixedEntropy(output, "joint") - known };
  };
}

/** The exact figures of the mechanism with these outputs. */
export function evaluate(problem: Problem, outputs: readonly Output[]): Candidate {
  const shares = outputs.map(assessor(problem));
  return {
    outputs,
    utilityBits: Math.max(0, problem.publicBits - sum(shares.map((share) => share.distortion))),
    leakageBits: Math.max(0, problem.privateBits - sum(shares.map((share) => share.equivocation))),
  };
}

/** The output that all of `inputs` give, always. */
export function clusterOf(inputs: readonly Input[]): Output {
  return new Map(inputs.map((input) => [input, 1]));
}

/** How many of the `available` bits may be lost if `wanted` must remain. */
export function spareBits(name: string, wanted: number, available: number): number {
  if (!(wanted >= 0 && wanted <= available + 1e-9)) {
    throw new RangeError(
      `${name} is ${wanted} bits, but must be from 0 to ${Math.floor(available * 1e6 + 1e-3) / 1e6}`,
    );
  }
  return Math.max(0, available - wanted);
}
