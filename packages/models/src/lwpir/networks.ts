import { standardNormal, type Random } from "@lwpir/infotheory";
import { softmaxNetwork, type SoftmaxNetwork } from "../softmax.ts";

/** The sizes of a batch of LWPIR models. */
export interface LwpirShape {
  readonly replicas: number;
  readonly files: number;
  /** Bits in a file. */
  readonly length: number;
  readonly queries: number;
}

/** P(query | wanted file), as [replica, file, query]. */
export function privatizerNetwork({ replicas, files, queries }: LwpirShape, random: Random): SoftmaxNetwork {
  return softmaxNetwork([replicas, files, queries], () => standardNormal(random) / 2);
}

/** The server's belief P(file | query), as [replica, query, file]. It starts out knowing nothing. */
export function adversaryNetwork({ replicas, files, queries }: LwpirShape): SoftmaxNetwork {
  return softmaxNetwork([replicas, queries, files], () => 0);
}

/** The logit that a starting table's choice gets: all but certain, yet still able to move. */
const HEAD_START = 12;

/**
 * P(reconstruction | database, query), as [replica, query, database, reconstruction].
 * A query starts near the table that `start` gives for it, and otherwise at random.
 */
export function answerNetwork(
  { replicas, files, length, queries }: LwpirShape,
  random: Random,
  start?: readonly (readonly (readonly number[])[])[],
): SoftmaxNetwork {
  const size = 2 ** (files * length);
  const chosen = start?.flat(2);
  return softmaxNetwork([replicas, queries, size, size], (index) =>
    chosen ? (chosen[Math.floor(index / size)] === index % size ? HEAD_START : 0) : standardNormal(random),
  );
}
