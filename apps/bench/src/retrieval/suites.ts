import type { Suite } from "../suite.ts";

/** The suites of private retrieval over HTTP. */
export const retrievalSuites: Suite[] = [
  {
    name: "codec",
    about:
      "Designs codecs for Fashion-MNIST, and compares their size and speed with WebP's, and the wire with the audit",
    run: async (context) => (await import("./codec.ts")).runCodec(context),
  },
  {
    name: "attack",
    about: "Lets the best attacker guess the wanted files from a server's log",
    untimed: true,
    run: async (context) => (await import("./attack.ts")).runAttack(context),
  },
  {
    name: "serving",
    about: "Publishes a million files, and compares the server with a bare Fastify route",
    run: async (context) => (await import("./serving.ts")).runServing(context),
  },
];
