import type { Suite } from "../suite.ts";

/** This topic's suites. */
export const gapSuites: Suite[] = [];
