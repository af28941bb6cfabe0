import { standardNormal, type Random } from "@lwpir/infotheory";
import { softmaxNetwork, type SoftmaxNetwork } from "../softmax.ts";

/** The deviation of the noise in the first logits. */
const JITTER = 0.1;

/**
 * The privatizer for a finite alphabet: P(x̂ | source), of shape [replicas, sources, outputs]. With bits, and a source
 * for each (x, y), these are the four parameters s of Hærem's binary model. In replica r, source i starts out at
 * `homes[i]`, and each other output is `odds[r]` times as likely.
 */
export function tablePrivatizer(
  odds: readonly number[],
  homes: readonly number[],
  outputs: number,
  random: Random,
): SoftmaxNetwork {
  return softmaxNetwork([odds.length, homes.length, outputs], (index) => {
    const row = Math.floor(index / outputs);
    const isHome = index % outputs === homes[row % homes.length];
    return JITTER * standardNormal(random) + (isHome ? 0 : Math.log(odds[Math.floor(row / homes.length)]));
  });
}

/** The adversary for a finite alphabet: its belief P(y | x̂), of shape [replicas, outputs, secrets]. */
export function tableAdversary(replicas: number, outputs: number, secrets: number, random: Random): SoftmaxNetwork {
  return softmaxNetwork([replicas, outputs, secrets], () => JITTER * standardNormal(random));
}
