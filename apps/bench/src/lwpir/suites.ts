import type { Suite } from "../suite.ts";

/** Learned and proven retrieval schemes. */
export const lwpirSuites: Suite[] = [
  {
    name: "lwpir-thesis",
    about: "Thesis Figures 5.3 to 5.7 and Tables A.4 to A.8",
    untimed: true,
    run: async (context) => (await import("./thesis.ts")).reproduceThesis(context),
  },
  {
    name: "lwpir-optimum",
    about: "Learned against optimal over whole grids, seeds and losses",
    untimed: true,
    run: async (context) => (await import("./optimum.ts")).reachOptimum(context),
  },
  {
    name: "lwpir-census",
    about: "Three columns of the Adult census as correlated files",
    untimed: true,
    run: async (context) => (await import("./census.ts")).censusFiles(context),
  },
  {
    name: "lwpir-speed",
    about: "Time to the optimum, beside the thesis's recipe",
    run: async (context) => (await import("./speed.ts")).trainingSpeed(context),
  },
  {
    name: "lwpir-bounds",
    about: "Proven intervals from five bits to ten million files",
    run: async (context) => (await import("./bounds.ts")).boundsAtAnySize(context),
  },
];
