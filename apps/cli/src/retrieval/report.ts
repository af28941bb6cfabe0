import type { CodecReport, CodecScheme } from "@lwpir/retrieval/codec";
import { figure, print, skippedText, table, type OutputOptions } from "../output.ts";

/** Three significant digits are all that a sample supports. */
const rough = (value: number): string => figure(Number(value.toPrecision(3)));

function size(bytes: number): string {
  const power = Math.min(3, Math.floor(Math.log10(Math.max(1, bytes)) / 3));
  return `${rough(bytes / 1000 ** power)} ${["bytes", "kB", "MB", "GB"][power]}`;
}

/** How fetching privately compares with downloading everything, which leaks nothing. */
function comparison(report: CodecReport): { everything: object; verdict: string } {
  const { originalBytes, decoderBytes, allAnswersBytes, setupBytes, answerBytes } = report;
  const bytes = Math.min(originalBytes, decoderBytes + allAnswersBytes);
  const breakEvenFetches = Math.max(1, Math.ceil((bytes - setupBytes) / Math.max(answerBytes, 1)));
  const cheaper = bytes <= setupBytes + answerBytes;
  const verdict = cheaper
    ? `Downloading everything (${size(bytes)}) is cheaper than one first fetch (${size(setupBytes + answerBytes)}), and is perfectly private.`
    : `Downloading everything (${size(bytes)}) is perfectly private, and is cheaper for a client that fetches ${breakEvenFetches} files or more.`;
  return { everything: { bytes, cheaper, breakEvenFetches }, verdict };
}

/** Prints a codec scheme's figures under a `heading` that says what they were measured on. */
export function printReport(
  options: OutputOptions,
  { codecs, budget }: CodecScheme,
  report: CodecReport & { readonly skippedRows?: number },
  heading: string,
): void {
  const { leakage, spread, skippedRows } = report;
  const { everything, verdict } = comparison(report);
  const codec = [...new Set(codecs.map(({ name }) => name))].join(", ");
  const counted = report.counting === "bits" ? "coded bits, before padding" : "the bytes of the answer's HTTP body";
  const rows = [
    ["Codec", codec],
    ["Rate", report.rate, `bits per symbol of one file, counting ${counted}`],
    ["Answer", size(report.answerBytes), `${rough(report.bitsPerFile)} bits for each file in it`],
    ["Distortion", report.distortion, `standard error ${rough(spread.standardError)}`],
    [
      "  from file to file",
      `± ${rough(spread.standardDeviation)}`,
      `95% within ${rough(spread.percentile95)}, worst ${rough(spread.worst)}`,
    ],
    ["Leakage, average", leakage.guess, "the server's chance of guessing the file"],
    [
      "Leakage, worst query",
      leakage.worstGuess,
      budget.average ? "the budget binds only the average" : "also when a file is asked for again",
    ],
    ["Mutual information", leakage.mutualInformation, "bits"],
    ["Maximal leakage", leakage.maximal, "bits"],
    ["One-time download", size(report.setupBytes), `of which the decoder is ${size(report.decoderBytes)}`],
    ["Everything, coded", size(report.decoderBytes + report.allAnswersBytes), "the decoder and every answer"],
    ["Everything, exact", size(report.originalBytes), "the original files, deflated"],
  ];
  print(options, { codec, ...report, everything }, heading, table(rows), verdict, skippedText(skippedRows));
}
