import { checkEpsilon, show } from "../checks.ts";
import { domainSize, itemIndex, unlisted, type Domain, type Item } from "./domain.ts";
import type { Tier } from "./krr.ts";
import { bestMechanism, isPlain, plainMechanisms, type PlainMechanism } from "./plain.ts";
import { defaultWidth, sketchWidths } from "./sketch.ts";

/** The mechanisms that give up part of ε-LDP for accuracy. None is ever chosen by default. */
export const relaxedMechanisms = ["split", "block", "high-low", "tiered-krr"] as const;

/** The name of a local mechanism. */
export type MechanismName = PlainMechanism | (typeof relaxedMechanisms)[number];

/** What clients and aggregators must agree on. All of it is public. */
export interface Settings<I extends Item = Item> {
  readonly domain: Domain;
  /** In nats, for one report. */
  readonly epsilon: number;
  /** By default, `bestMechanism` for the domain and ε. */
  readonly mechanism?: MechanismName;
  /** For `sketch`: bits in a report, a power of two from 32 to 2,048 whose square is at least the domain's size. */
  readonly width?: number;
  /** For `split`: the items of the first tier, usually the commonest. */
  readonly heavy?: readonly I[];
  /** For `block`: the blocks. Items that are not listed form one more. */
  readonly blocks?: readonly (readonly I[])[];
  /** For `high-low`: the items to protect. */
  readonly sensitive?: readonly I[];
  /** For `tiered-krr`: items with an ε of their own. Those that are not listed have `epsilon`. */
  readonly tiers?: readonly Tier<I>[];
}

/** Settings that have been checked, with every default filled in and items as sorted positions. */
export interface Parameters extends Settings<number> {
  readonly mechanism: MechanismName;
}

const OWNERS = {
  width: "sketch",
  heavy: "split",
  blocks: "block",
  sensitive: "high-low",
  tiers: "tiered-krr",
} as const;
const FIELDS = ["domain", "epsilon", "mechanism", ...Object.keys(OWNERS)] as (keyof Settings)[];

function checkList<T>(name: string, list: readonly T[] | undefined): readonly T[] {
  if (Array.isArray(list) && list.length > 0) return list;
  throw new RangeError(`${name} is ${show(list)}, but must be a list that is not empty`);
}

/** The one setting that a mechanism has of its own, checked and in its canonical form. */
function ownSetting(settings: Settings, mechanism: MechanismName): Partial<Parameters> {
  const k = domainSize(settings.domain);
  const indexOf = itemIndex(settings.domain);
  const positions = (name: string, items?: readonly Item[]): number[] =>
    Array.from(checkList(name, items), indexOf).sort((a, b) => a - b);
  switch (mechanism) {
    case "sketch": {
      const { width = defaultWidth(k) } = settings;
      if (sketchWidths(k).includes(width)) return { width };
      throw new RangeError(`width is ${show(width)}, but for ${k} items must be one of ${sketchWidths(k).join(", ")}`);
    }
    case "split":
      return { heavy: positions("heavy", settings.heavy) };
    case "block":
      return { blocks: checkList("blocks", settings.blocks).map((block) => positions("a block", block)) };
    case "high-low":
      return { sensitive: positions("sensitive", settings.sensitive) };
    case "tiered-krr":
      return {
        tiers: checkList("tiers", settings.tiers).map((tier) => {
          checkEpsilon(tier?.epsilon);
          return { epsilon: tier.epsilon, items: positions("a tier", tier.items) };
        }),
      };
    default:
      return {};
  }
}

/** Checks settings and fills in their defaults. */
export function resolveSettings(settings: Settings): Parameters {
  if (typeof settings !== "object" || !settings) throw new RangeError("the settings need a domain and an epsilon");
  const { domain, epsilon, mechanism = bestMechanism(domainSize(domain), epsilon) } = settings;
  checkEpsilon(epsilon);
  if (!isPlain(mechanism) && !relaxedMechanisms.includes(mechanism)) {
    const names = [...plainMechanisms, ...relaxedMechanisms].join(", ");
    throw new RangeError(`the mechanism is ${show(mechanism)}, but must be one of ${names}`);
  }
  for (const [name, owner] of Object.entries(OWNERS)) {
    if (settings[name as keyof Settings] !== undefined && owner !== mechanism) {
      throw new RangeError(`${name} belongs to the mechanism ${owner}, but the mechanism is ${mechanism}`);
    }
  }
  const own = ownSetting(settings, mechanism);
  return { mechanism, domain: typeof domain === "number" ? domain : [...domain], epsilon, ...own };
}

/** The groups of items that the parameters list, and then one of the rest, if any are left. */
export function groupsOf({ domain, heavy, blocks, sensitive, tiers }: Parameters): (readonly number[])[] {
  const listed = blocks ?? tiers?.map(({ items }) => items) ?? [heavy ?? sensitive ?? []];
  return [...listed, unlisted(domainSize(domain), listed)].filter((group) => group.length > 0);
}

/** Throws, naming the first difference, unless `found` matches `expected` in the given fields: by default in all. */
export function checkSame(found: Parameters, expected: Parameters, fields = FIELDS): void {
  for (const field of fields) {
    const [theirs, ours] = [found[field], expected[field]];
    if (theirs === ours || JSON.stringify(theirs) === JSON.stringify(ours)) continue;
    const difference = show(theirs) === show(ours) ? "differs" : `is ${show(theirs)}, not ${show(ours)}`;
    throw new RangeError(`these reports were made with other parameters: their ${field} ${difference}`);
  }
}
