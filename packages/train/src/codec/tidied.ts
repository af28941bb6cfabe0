import { tf } from "@lwpir/models";

/** `tf.tidy` for results that are not tensors. Of the tensors that `work` makes, only variables outlive it. */
export function tidied<T>(work: () => T): T {
  const results: T[] = [];
  tf.tidy(() => void results.push(work()));
  return results[0];
}
