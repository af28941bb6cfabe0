import { dot } from "./arrays.ts";
import { blahutArimoto, type Stopping } from "./blahut-arimoto.ts";
import type { Certificate } from "./certificate.ts";
import type { Channel } from "./channel.ts";
import type { Distribution } from "./distribution.ts";
import { multiply, packMatrix, transpose } from "./matrix.ts";
import { entropy } from "./shannon.ts";

/** A channel's capacity, with the prior that comes closest to it. */
export interface Capacity {
  readonly prior: Distribution;
  /** `prior` attains `lower` bits; no prior exceeds `upper` bits. */
  readonly certificate: Certificate;
  /** Whether the certificate is as narrow as was asked. */
  readonly converged: boolean;
}

/** Largest mutual information over all priors, in bits. */
export function capacity(channel: Channel, stopping: Stopping = {}): Capacity {
  const forward = packMatrix(channel.inputs, channel.outputs, (x, y) => channel.rows[x][y]);
  const backward = transpose(forward);
  const noise = channel.rows.map(entropy);
  const output = new Float64Array(channel.outputs);

  // Any output law bounds capacity by its divergence from the farthest row.
  function evaluate(prior: Distribution, gains: Float64Array): number {
    multiply(backward, prior, output);
    for (let y = 0; y < output.length; y++) output[y] = -Math.log2(output[y] || Number.MIN_VALUE);
    multiply(forward, output, gains);
    for (let x = 0; x < gains.length; x++) gains[x] -= noise[x];
    const information = Math.max(0, dot(prior, gains));
    for (let x = 0; x < gains.length; x++) gains[x] = 2 ** (gains[x] - information);
    return information;
  }

  const { best, certificate, converged } = blahutArimoto(channel.inputs, evaluate, stopping);
  return { prior: best, certificate, converged };
}
