import { max } from "./arrays.ts";
import { distribution, normalizeInPlace, type Distribution } from "./distribution.ts";

/** A conditional distribution: `rows[x][y]` is P(y|x). */
export interface Channel {
  readonly inputs: number;
  readonly outputs: number;
  readonly rows: readonly Distribution[];
}

/** The channel with one row of probabilities per input. */
export function channelFromRows(rows: readonly ArrayLike<number>[]): Channel {
  if (rows.length === 0) throw new RangeError("a channel needs at least one row");
  const outputs = rows[0].length;
  const ragged = rows.findIndex((row) => row.length !== outputs);
  if (ragged >= 0) throw new RangeError(`row ${ragged} has ${rows[ragged].length} entries but row 0 has ${outputs}`);
  return { inputs: rows.length, outputs, rows: rows.map(distribution) };
}

/** Throws unless `prior` is over the channel's inputs. */
export function checkPrior(prior: Distribution, channel: Channel): void {
  if (prior.length !== channel.inputs) {
    throw new RangeError(`prior has ${prior.length} outcomes but channel has ${channel.inputs} inputs`);
  }
}

/** Distribution of the channel's output: Σ_x P(x) P(y|x). */
export function outputDistribution(prior: Distribution, channel: Channel): Distribution {
  checkPrior(prior, channel);
  const output = new Float64Array(channel.outputs);
  channel.rows.forEach((row, x) => {
    for (let y = 0; y < output.length; y++) output[y] += prior[x] * row[y];
  });
  return normalizeInPlace(output);
}

/** The channel that sends input x to `outputOf[x]`, always. */
export function deterministicChannel(outputOf: ArrayLike<number>, outputs = max(outputOf) + 1): Channel {
  // Inputs with one output share a row, so n inputs cost no more than their distinct outputs.
  const shared = new Map<number, Distribution>();
  const rows = Array.from(outputOf, (y) => {
    if (!(Number.isInteger(y) && y >= 0 && y < outputs)) {
      throw new RangeError(`an output is ${y}, but must be a whole number from 0 to ${outputs - 1}`);
    }
    const row = shared.get(y) ?? normalizeInPlace(new Float64Array(outputs).fill(1, y, y + 1));
    shared.set(y, row);
    return row;
  });
  if (rows.length === 0) throw new RangeError("a channel needs at least one row");
  return { inputs: rows.length, outputs, rows };
}
