import type { Suite } from "../suite.ts";

/** The suites of the measures, the funnel and interaction. */
export const funnelSuites: Suite[] = [
  {
    name: "measures-speed",
    about: "Information measures, the bottleneck and greedy merging, beside NumPy and SciPy",
    run: async (context) => (await import("./speed.ts")).speed(context),
  },
  {
    name: "interaction",
    about: "The binary and Gaussian examples of Moraffah and Sankar",
    untimed: true,
    run: async () => (await import("./examples.ts")).examples(),
  },
  {
    name: "funnel-census",
    about: "The privacy funnel on the Adult census, and one round against two",
    untimed: true,
    run: async (context) => (await import("./census.ts")).census(context),
  },
];
