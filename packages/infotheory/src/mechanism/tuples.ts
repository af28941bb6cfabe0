import type { Cell } from "./mechanism.ts";

type Node = Map<Cell, Node | number>;

/** Numbers distinct tuples of one length from 0. A tuple is given as the cells of `row` at `positions`. */
export interface TupleIndex {
  readonly tuples: readonly (readonly Cell[])[];
  /** The tuple's number, or −1 if it was never added. */
  find(row: readonly Cell[], positions: readonly number[]): number;
  /** The tuple's number, which is the next one if it is new. */
  add(row: readonly Cell[], positions: readonly number[]): number;
}

/** An index that starts with `known`. It is a trie, since joining cells into a key would cost more than the look-up. */
export function tupleIndex(known: readonly (readonly Cell[])[] = []): TupleIndex {
  const root: Node = new Map();
  const tuples: Cell[][] = [];

  function find(row: readonly Cell[], positions: readonly number[]): number {
    let node: Node | number | undefined = root;
    for (let i = 0; i < positions.length && node !== undefined; i++) node = (node as Node).get(row[positions[i]]);
    return (node as number | undefined) ?? -1;
  }

  function add(row: readonly Cell[], positions: readonly number[]): number {
    const found = find(row, positions);
    if (found >= 0) return found;
    const tuple = positions.map((position) => row[position]);
    let node = root;
    for (const cell of tuple.slice(0, -1)) {
      if (!node.has(cell)) node.set(cell, new Map());
      node = node.get(cell) as Node;
    }
    node.set(tuple[tuple.length - 1], tuples.length);
    return tuples.push(tuple) - 1;
  }

  for (const tuple of known) add(tuple, [...tuple.keys()]);
  return { tuples, find, add };
}
