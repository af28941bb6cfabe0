import { argmax, popcount, range, type Distribution } from "@lwpir/infotheory";
import { tf, type SoftmaxNetwork } from "@lwpir/models";

/** Each query's likeliest reconstruction of each database, as [replica][query][database]. */
export function likeliestTables({ logits }: SoftmaxNetwork): number[][][] {
  return tf.tidy(() => tf.argMax(logits, -1).arraySync()) as number[][][];
}

/** The table, with each input that training could never see sent to the nearest reconstruction in use. */
export function coverUnseen(table: readonly number[], inputs: Distribution): number[] {
  const used = [...new Set(table.filter((_, w) => inputs[w] > 0))];
  return range(table.length).map((w) => (inputs[w] > 0 ? table[w] : used[argmax(used.map((y) => -popcount(w ^ y)))]));
}
