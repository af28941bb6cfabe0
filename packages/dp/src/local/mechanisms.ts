import { max } from "@lwpir/infotheory";
import { domainSize } from "./domain.ts";
import { generalBlocks, hadamardResponse, highLow } from "./hadamard.ts";
import { krr, tieredKrr } from "./krr.ts";
import { groupsOf, type Parameters } from "./parameters.ts";
import type { Protocol } from "./protocol.ts";
import { countMeanSketch } from "./sketch.ts";
import { optimisedRates, rapporRates, unary } from "./unary.ts";

/** The arithmetic for checked parameters. */
export function protocolFor(parameters: Parameters): Protocol {
  const { mechanism, domain, epsilon, width, tiers } = parameters;
  const k = domainSize(domain);
  switch (mechanism) {
    case "krr":
      return krr(k, epsilon);
    case "oue":
      return unary(k, optimisedRates(epsilon));
    case "rappor":
      return unary(k, rapporRates(epsilon));
    case "sketch":
      return countMeanSketch(k, epsilon, width as number);
    case "hadamard":
    case "split":
      return hadamardResponse(k, epsilon, groupsOf(parameters), generalBlocks);
    case "hadamard-high-privacy":
    case "block":
      return hadamardResponse(k, epsilon, groupsOf(parameters), () => 1);
    case "high-low": {
      const [sensitive, others = []] = groupsOf(parameters);
      return highLow(epsilon, sensitive, others);
    }
    case "tiered-krr":
      return tieredKrr(
        k,
        groupsOf(parameters).map((items, t) => ({ items, epsilon: tiers?.at(t)?.epsilon ?? epsilon })),
      );
  }
}

/** What one report does and does not hide, in words fit to show the person who sends it. */
export interface Guarantee {
  readonly protects: string;
  readonly reveals: string;
}

/** The guarantee of one report under these parameters. A person who sends several adds up their ε. */
export function guarantee(parameters: Parameters): Guarantee {
  const { mechanism, epsilon, tiers = [] } = parameters;
  const bound = (from: string, than: string, exponent: number | string = epsilon): string =>
    `No report is more than e^${exponent} times as likely from ${from} as from ${than}.`;
  switch (mechanism) {
    case "split":
    case "block": {
      const group = mechanism === "split" ? "tier" : "block";
      const alone = groupsOf(parameters).filter(({ length }) => length === 1).length;
      const exposed = alone > 0 ? ` So it reveals any item that is alone in its ${group} (here ${alone}).` : "";
      return {
        protects: bound("one item", `another of the same ${group}`),
        reveals: `Every report reveals the item's ${group} with certainty.${exposed}`,
      };
    }
    case "high-low":
      return {
        protects: bound("a sensitive item", "any other item"),
        reveals: `Any other item is revealed outright, with chance ${Math.tanh(epsilon / 2).toPrecision(3)}.`,
      };
    case "tiered-krr": {
      const weakest = max(groupsOf(parameters).map((_, t) => tiers.at(t)?.epsilon ?? epsilon));
      return {
        protects: bound("an item", "any other, where ε is that of the first item's tier", "ε"),
        reveals: `A report may be evidence against a sensitive item: plain LDP holds only with the largest ε, ${weakest}.`,
      };
    }
    default:
      return { protects: bound("one item", "any other"), reveals: "Nothing else, except that the person took part." };
  }
}
