/** The distribution nearest to `values` in squared error: subtract one level from all, and cut at zero. */
export function project(values: ArrayLike<number>): Float64Array {
  const result = new Float64Array(values);
  if (result.length === 0 || !result.every(Number.isFinite)) {
    throw new RangeError("only a list of finite numbers, not empty, can be projected");
  }
  // Michelot's iteration: the level only rises, until it cuts no further value.
  let level = -Infinity;
  for (let kept = Infinity; ;) {
    let count = 0;
    let total = 0;
    for (let i = 0; i < result.length; i++) {
      if (result[i] > level) {
        count++;
        total += result[i];
      }
    }
    if (count >= kept) break;
    kept = count;
    level = (total - 1) / count;
  }
  return result.map((value) => Math.max(0, value - level));
}
