import type { Suite } from "../suite.ts";

/** The suites of generative adversarial privacy. */
export const gapSuites: Suite[] = [
  {
    name: "gap-binary",
    about: "The thesis's Figures 5.1 and 5.2 and Tables A.1 to A.3: the learned binary privatizer beside the optimum",
    untimed: true,
    run: async (context) => (await import("./binary.ts")).binary(context),
  },
  {
    name: "gap-gaussian",
    about: "A deep privatizer of a Gaussian mixture, beside added noise and shifted classes",
    untimed: true,
    run: async (context) => (await import("./gaussian.ts")).gaussian(context),
  },
  {
    name: "gap-census",
    about: "The Adult census: exact optima, and hiding sex in thirteen columns while income stays predictable",
    untimed: true,
    run: async (context) => (await import("./census.ts")).census(context),
  },
  {
    name: "gap-speed",
    about: "The exact solver beside SciPy's HiGHS, and apply beside reading alone",
    run: async (context) => (await import("./speed.ts")).speed(context),
  },
];
