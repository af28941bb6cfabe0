import { checkWhole, indexLabels, show } from "../checks.ts";

/** The values that people may hold: a number k for the items 0 to k − 1, or a list of labels. */
export type Domain = number | readonly string[];

/** A value of the domain: text is a label, and a number is a position from 0. */
export type Item = number | string;

/** The most items that a domain may have. */
const LARGEST_DOMAIN = 2 ** 22;

/** The number of items in a domain, which must be from 2 to 4,194,304. */
export function domainSize(domain: Domain): number {
  const k = Array.isArray(domain) ? domain.length : (domain as number);
  checkWhole("the size of the domain", k, 2, LARGEST_DOMAIN);
  return k;
}

/** Whether an item is given as a position among k. */
export function isPosition(item: Item, k: number): item is number {
  return typeof item === "number" && item >>> 0 === item && item < k;
}

/** The way from items to their positions. It throws for a value outside the domain. */
export function itemIndex(domain: Domain): (item: Item) => number {
  const k = domainSize(domain);
  const positions = typeof domain === "number" ? undefined : indexLabels(domain);
  return (item) => {
    if (isPosition(item, k)) return item;
    const position = positions?.get(item);
    if (position !== undefined) return position;
    const allowed = positions ? `the labels ${show(domain)}` : `the whole numbers 0 to ${k - 1}`;
    throw new RangeError(`${show(item)} is outside the domain, which is ${allowed}`);
  };
}

/** The positions from 0 to k − 1 that are in none of the groups. It throws if one is listed twice. */
export function unlisted(k: number, groups: readonly (readonly number[])[]): number[] {
  const listed = new Uint8Array(k);
  for (const group of groups) {
    for (const item of group) if (listed[item]++) throw new RangeError(`item ${item} (from 0) is listed twice`);
  }
  const rest: number[] = [];
  for (let item = 0; item < k; item++) if (!listed[item]) rest.push(item);
  return rest;
}
