/** A value as a message shows it: text in quotes, and nothing at great length. */
export function show(value: unknown): string {
  const text = typeof value === "number" ? String(value) : (JSON.stringify(value) ?? "missing");
  return text.length > 60 ? `${text.slice(0, 60)}…` : text;
}

/** Throws unless `epsilon` is a privacy parameter that the samplers can honour. */
export function checkEpsilon(epsilon: number): void {
  if (!(Number.isFinite(epsilon) && epsilon >= 1e-9)) {
    throw new RangeError(`epsilon is ${show(epsilon)}, but must be positive and finite (at least 1e-9)`);
  }
}

/** Throws unless `value` is a whole number from `least` to `most`. */
export function checkWhole(name: string, value: number, least: number, most = Number.MAX_SAFE_INTEGER): void {
  if (!(Number.isInteger(value) && value >= least && value <= most)) {
    const upTo = most < Number.MAX_SAFE_INTEGER ? ` to ${most}` : "";
    throw new RangeError(`${name} is ${show(value)}, but must be a whole number from ${least}${upTo}`);
  }
}

/** Throws unless `value` is a probability other than 0 and 1. */
export function checkChance(name: string, value: number): void {
  if (!(Number.isFinite(value) && value > 0 && value < 1)) {
    throw new RangeError(`${name} is ${show(value)}, but must be above 0 and below 1`);
  }
}

/** Each label's position, or an error if one is not text or comes twice. */
export function indexLabels(labels: readonly string[]): Map<string, number> {
  const positions = new Map<string, number>();
  for (const label of labels) {
    if (typeof label !== "string") throw new RangeError(`the label ${show(label)} must be text`);
    if (positions.has(label)) throw new RangeError(`the label ${show(label)} is listed twice`);
    positions.set(label, positions.size);
  }
  return positions;
}
