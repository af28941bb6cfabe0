import { codesSuites } from "./codes/suites.ts";
import { dpSuites } from "./dp/suites.ts";
import { funnelSuites } from "./funnel/suites.ts";
import { gapSuites } from "./gap/suites.ts";
import { lwpirSuites } from "./lwpir/suites.ts";
import { retrievalSuites } from "./retrieval/suites.ts";
import { speedSuites } from "./speed/suites.ts";
import type { Suite } from "./suite.ts";

/** Every suite, in the report's order. */
export const suites: readonly Suite[] = [
  lwpirSuites,
  codesSuites,
  retrievalSuites,
  gapSuites,
  funnelSuites,
  dpSuites,
  speedSuites,
].flat();

/** The suites whose names are, or else contain, any of `names`; all of them for none. */
export function selectSuites(names: readonly string[]): Suite[] {
  const matches = (suite: Suite, name: string): boolean =>
    suites.some((each) => each.name === name) ? suite.name === name : suite.name.includes(name);
  const unknown = names.find((name) => !suites.some((suite) => matches(suite, name)));
  if (unknown !== undefined) {
    throw new RangeError(`there is no suite ${unknown}; the suites are ${suites.map(({ name }) => name).join(", ")}`);
  }
  return suites.filter((suite) => names.length === 0 || names.some((name) => matches(suite, name)));
}
