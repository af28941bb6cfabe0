import { secureRandom, type Random } from "@lwpir/infotheory";
import { checkChance, checkWhole, show } from "../checks.ts";
import { bernoulli } from "./laplace.ts";

/** The two coins of a yes-or-no survey. */
export interface Coins {
  /** The chance that a person gives a random answer instead of the true one: ½ by default. */
  readonly bias?: number;
  /** The chance that a random answer is yes: ½ by default. */
  readonly randomYes?: number;
}

/** A survey in which nobody's answer can be held against them. */
export interface RandomizedResponse {
  /** The local ε of one answer, in nats: ln 3 for two fair coins. */
  readonly epsilon: number;
  /** What a person says. */
  answer(truth: boolean): boolean;
  /** The unbiased estimate of the share of these people whose true answer is yes, and its standard error. */
  estimate(yeses: number, answers: number): { value: number; standardError: number };
}

/** Randomized response with coins of any bias. */
export function randomizedResponse(
  { bias = 0.5, randomYes = 0.5 }: Coins = {},
  random: Random = secureRandom(),
): RandomizedResponse {
  checkChance("bias", bias);
  checkChance("the chance of a random yes", randomYes);
  const falseYes = bias * randomYes;
  const falseNo = bias * (1 - randomYes);
  return {
    epsilon: Math.log1p((1 - bias) / Math.min(falseYes, falseNo)),
    answer(truth) {
      // Passing anything else through would mark it as a true answer.
      if (typeof truth !== "boolean") throw new RangeError(`the answer is ${show(truth)}, but must be true or false`);
      return bernoulli(bias, random) ? bernoulli(randomYes, random) : truth;
    },
    estimate(yeses, answers) {
      checkWhole("the number of answers", answers, 1);
      checkWhole("the number of yeses", yeses, 0, answers);
      const value = (yeses / answers - falseYes) / (1 - bias);
      const share = Math.min(1, Math.max(0, value));
      const variance = share * falseNo * (1 - falseNo) + (1 - share) * falseYes * (1 - falseYes);
      return { value, standardError: Math.sqrt(variance / answers) / (1 - bias) };
    },
  };
}
