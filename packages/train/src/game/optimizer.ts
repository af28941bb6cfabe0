import { tf, type Tf } from "@lwpir/models";

/** The variables that one side of a game trains, and how fast. */
export interface Player {
  readonly variables: readonly Tf.Variable[];
  /** Adam's step size, or a schedule of it over progress from 0 to 1. */
  readonly learningRate: number | ((progress: number) => number);
  /** Adam's β₁ (default 0.9). Less momentum makes a game circle less. */
  readonly momentum?: number;
  /** Adam's β₂ (default 0.999). A shorter memory keeps steps large while gradients fade. */
  readonly memory?: number;
}

/** A schedule that falls from `start` to `end` along half a cosine. */
export function cosineDecay(start: number, end = start / 100): (progress: number) => number {
  return (progress) => end + ((start - end) * (1 + Math.cos(Math.PI * progress))) / 2;
}

/** Adam over one player's variables. */
export class PlayerOptimizer extends tf.AdamOptimizer {
  readonly #player: Player;

  constructor(player: Player) {
    // Fixed, since the default differs by backend.
    super(0, player.momentum ?? 0.9, player.memory ?? 0.999, 1e-8);
    this.#player = player;
  }

  /** Takes one step down the sum of the replicas' losses. Adam scales each weight alone, so replicas do not interact. */
  step(progress: number, losses: () => Tf.Tensor): void {
    const { learningRate, variables } = this.#player;
    this.learningRate = typeof learningRate === "number" ? learningRate : learningRate(progress);
    this.minimize(() => tf.sum(losses()), false, [...variables]);
  }
}
