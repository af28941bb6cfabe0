import type { Suite } from "../suite.ts";

/** The suite that covers every topic. */
export const speedSuites: Suite[] = [
  {
    name: "feature-speed",
    about: "Time, peak memory and growth of every feature, through the library and the CLI",
    run: async (context) => (await import("./scaling.ts")).scaling(context),
  },
];
