import type { AdversaryLoss } from "@lwpir/models";
import type { Metric } from "@lwpir/theory/gap";
import type { ProgressListener } from "../game/game.ts";

/** How a privatizer is trained. */
export interface GapTraining {
  readonly metric?: Metric;
  /** The privatizer sees the public columns alone. By default it sees the private one too. */
  readonly independent?: boolean;
  /** What the adversary minimises and the privatizer maximises (default `ce`, the log loss). */
  readonly loss?: AdversaryLoss;
  /** The α of the `alpha` loss. */
  readonly alpha?: number;
  /** Moves of the privatizer. */
  readonly steps?: number;
  /** Fixes the training, never the noise with which rows are released later (default 0). */
  readonly seed?: number;
  readonly onProgress?: ProgressListener;
}

/** The share of cells that must stay as they are, at distortion `least`, to bring `reached` down to `budget`. */
export function bypassFor(reached: number, budget: number, least = 0): number {
  return reached > budget ? Math.min(1, (reached - budget) / (reached - least)) : 0;
}
