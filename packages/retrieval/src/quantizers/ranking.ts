/** Codewords, ready for search. */
export interface Words {
  readonly dimension: number;
  /** Word after word. */
  readonly coordinates: Float64Array;
  /** Half of each word's squared length plus its price in error. */
  readonly offsets: Float64Array;
  /** Whether each word also stands for its negative. */
  readonly mirrored: boolean;
}

/** Prepares words that cost `bits` each for a search that minimises bits + slope · squared error. */
export function searchableWords(
  coordinates: Float64Array,
  bits: ArrayLike<number>,
  slope: number,
  mirrored: boolean,
): Words {
  const dimension = coordinates.length / bits.length;
  const offsets = Float64Array.from(bits, (cost, word) => {
    let squared = 0;
    for (let i = word * dimension; i < (word + 1) * dimension; i++) squared += coordinates[i] ** 2;
    // Word 0 of a mirrored book is the origin, which alone needs no sign.
    return (squared + (cost + Number(mirrored && word > 0)) / slope) / 2;
  });
  return { dimension, coordinates, offsets, mirrored };
}

/** The few cheapest ways to code a block, cheapest first. A choice is twice the word, plus 1 if it is negated. */
export class Ranking {
  readonly costs: Float64Array;
  readonly choices: Int32Array;
  /** The `parent` that each choice was offered with. */
  readonly parents: Int32Array;
  #kept = 1;

  constructor(capacity: number) {
    this.costs = new Float64Array(capacity);
    this.choices = new Int32Array(capacity);
    this.parents = new Int32Array(capacity);
  }

  /** Empties the ranking, which will then keep the `kept` cheapest. */
  reset(kept: number): void {
    this.#kept = kept;
    for (let rank = 0; rank < this.costs.length; rank++) this.costs[rank] = Infinity;
  }

  /** Offers every word for `block`, on top of what its `parent` path has `spent`. Ties go to the earlier word. */
  offer({ dimension, coordinates, offsets, mirrored }: Words, block: Float64Array, spent = 0, parent = 0): void {
    let worst = this.costs[this.#kept - 1] - spent;
    for (let word = 0, at = 0; word < offsets.length; word++) {
      let product = 0;
      for (let i = 0; i < dimension; i++) product += coordinates[at++] * block[i];
      const cost = offsets[word] - (mirrored ? Math.abs(product) : product);
      if (cost >= worst) continue;
      this.#insert(spent + cost, 2 * word + Number(mirrored && product < 0), parent);
      worst = this.costs[this.#kept - 1] - spent;
    }
  }

  #insert(cost: number, choice: number, parent: number): void {
    const { costs, choices, parents } = this;
    let rank = this.#kept - 1;
    for (; rank > 0 && costs[rank - 1] > cost; rank--) {
      costs[rank] = costs[rank - 1];
      choices[rank] = choices[rank - 1];
      parents[rank] = parents[rank - 1];
    }
    costs[rank] = cost;
    choices[rank] = choice;
    parents[rank] = parent;
  }
}
