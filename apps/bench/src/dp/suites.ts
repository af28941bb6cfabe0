import type { Suite } from "../suite.ts";

/** Differential privacy's suites. */
export const dpSuites: Suite[] = [
  {
    name: "dp-notes",
    about: "The course notes' experiments: sensitivity, differencing, randomized response and Laplace noise",
    untimed: true,
    run: async (context) => (await import("./notes.ts")).courseNotes(context),
  },
  {
    name: "ldp-accuracy",
    about: "Error of the default local mechanism from a million reports, with and without calibration",
    untimed: true,
    run: async (context) => (await import("./accuracy.ts")).accuracy(context),
  },
  {
    name: "ldp-relaxations",
    about: "The proposal's Figures 1-1 and 1-2: relaxations of local privacy, by people, ε and round",
    untimed: true,
    run: async (context) => (await import("./relaxations.ts")).relaxations(context),
  },
  {
    name: "dp-speed",
    about: "Speed and memory of local mechanisms and central releases, beside their peers",
    run: async (context) => (await import("./speed.ts")).speed(context),
  },
];
