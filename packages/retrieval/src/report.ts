import {
  channelInformation,
  guessingProbability,
  max,
  maximalLeakage,
  outputDistribution,
  range,
  sum,
  type Channel,
  type Distribution,
} from "@lwpir/infotheory";

/** What the server learns about the wanted file from the query, against its best strategy. */
export interface Leakage {
  /** Chance that its best guess is right, averaged over the queries. */
  readonly guess: number;
  /** The same chance after the most revealing query. */
  readonly worstGuess: number;
  /** Mutual information between the wanted file's index and the query, in bits. */
  readonly mutualInformation: number;
  /** Maximal leakage, in bits. */
  readonly maximal: number;
}

/** The three-way trade-off that a scheme strikes. */
export interface Report {
  /** Downloaded bits per symbol of one file. */
  readonly rate: number;
  /** Error per symbol of the wanted file: Hamming for bits, squared for numbers. */
  readonly distortion: number;
  readonly leakage: Leakage;
}

/** Leakage of the query channel P(query | file), when files are wanted as `prior` says. */
export function leakageOf(prior: Distribution, queries: Channel): Leakage {
  const asked = outputDistribution(prior, queries);
  const guesses = range(queries.outputs).map((q) => {
    // A query that only unwanted files send still tells them apart, if somebody wants one after all.
    const chances = prior.map((p, m) => (asked[q] > 0 ? p : 1) * queries.rows[m][q]);
    return max(chances) / (sum(chances) || 1);
  });
  return {
    guess: guessingProbability(prior, queries),
    worstGuess: Math.min(1, max(guesses)),
    mutualInformation: channelInformation(prior, queries),
    maximal: maximalLeakage(queries),
  };
}
