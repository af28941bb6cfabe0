import { cosineDecay } from "../game/optimizer.ts";
import type { Recipe } from "./contest.ts";

/** The default. The players have no momentum, which would make them circle the equilibrium instead of settling. */
export const DEFAULT_RECIPE: Recipe = {
  steps: 600,
  user: { learningRate: cosineDecay(0.2, 0.0005), momentum: 0, memory: 0.99 },
  server: { learningRate: cosineDecay(0.3, 0.01), momentum: 0, memory: 0.99 },
  distortion: { stiffness: 100, growth: 5 },
  leakage: { stiffness: 30, growth: 2 },
};

/** For a game whose answers will be mixed afterwards, so that its privatizer need not settle finely. */
export const SHORT_RECIPE: Recipe = { ...DEFAULT_RECIPE, steps: 250 };

/** Hærem's optimisers and fixed penalty weights. The thesis gives neither the weights nor the steps, so those are ours. */
export const THESIS_RECIPE: Recipe = {
  steps: 2000,
  user: { learningRate: 0.009 },
  server: { learningRate: 0.0001 },
  distortion: { stiffness: 100, growth: 0 },
  leakage: { stiffness: 30, growth: 0 },
};
