import type { Suite } from "../suite.ts";

/** The suites of the codes for known sources, and of the table reader. */
export const codesSuites: Suite[] = [
  {
    name: "binary-codes",
    about: "Designed schemes for 320 bits and for long files, beside the Shannon limit",
    untimed: true,
    run: async (context) => (await import("./binary.ts")).binary(context),
  },
  {
    name: "gaussian-codes",
    about: "Designed schemes for the Gaussian files of Weng et al., beside their vector quantisers",
    run: async (context) => (await import("./gaussian.ts")).gaussian(context),
  },
  {
    name: "table-speed",
    about: "Streaming a CSV file, beside pandas and Python's csv module",
    run: async (context) => (await import("./tables.ts")).tables(context),
  },
];
