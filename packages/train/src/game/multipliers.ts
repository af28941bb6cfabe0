/** How firmly a budget is enforced. Both numbers are in units of the objective per unit of excess, squared. */
export interface Enforcement {
  /** Weight that an excess adds at once. It damps the swing between breaking a budget and wasting it. */
  readonly stiffness: number;
  /** Weight that an excess adds for good, each step. */
  readonly growth: number;
}

/**
 * The Lagrange multipliers of one budget, one per replica, by the augmented Lagrangian method. The returned function
 * takes this step's excess over the budget (negative when under it), and returns the weights for this step's gradient.
 * The weights find their own level, which is why users give budgets and never penalties.
 */
export function multipliers({ stiffness, growth }: Enforcement): (excess: ArrayLike<number>) => Float32Array {
  let levels: Float64Array | undefined;
  return (excess) => {
    const updated = Float64Array.from(excess, (over, r) => Math.max(0, (levels?.[r] ?? 0) + growth * over));
    levels = updated;
    return Float32Array.from(excess, (over, r) => Math.max(0, updated[r] + stiffness * over));
  };
}
