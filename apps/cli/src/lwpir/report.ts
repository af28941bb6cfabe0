import type { Certificate } from "@lwpir/infotheory";
import type { Report, TableScheme } from "@lwpir/retrieval";
import { figure, table } from "../output.ts";
import { interval } from "./curves.ts";

const COUNTING = { entropy: "the answer's entropy", prefix: "the answer's Huffman code" };

/** A few-bit scheme's exact figures, for people, with the optimum for its budget if that is known. */
export function reportTable(
  { code }: TableScheme,
  { rate, distortion, leakage }: Report,
  optimum?: Certificate,
): string {
  const isExact = optimum && optimum.upper - optimum.lower < 1e-7;
  return table([
    ["rate", rate, `bits per bit of the file, counted as ${COUNTING[code]}`],
    ...(optimum
      ? [
          [
            "optimum",
            interval(optimum),
            isExact
              ? `proven; the gap is ${figure(Number(Math.max(0, rate - optimum.lower).toFixed(7)))}`
              : "a proven interval",
          ],
        ]
      : []),
    ["distortion", Number(distortion.toFixed(9)), "of the wanted file's bits are wrong"],
    ["leakage", leakage.guess, "chance that the server's best guess is right, on average"],
    ["  worst", leakage.worstGuess, "that chance after the most revealing query"],
    ["  information", Number(leakage.mutualInformation.toFixed(9)), "bits of mutual information"],
    ["  maximal", Number(leakage.maximal.toFixed(9)), "bits of maximal leakage"],
  ]);
}
