import { estimateInformation, type Estimate } from "@lwpir/infotheory";
import { figure, print, table, type OutputOptions } from "../output.ts";
import { readGroups, type MassOptions } from "./groups.ts";
import { bitsTable, rowsLine } from "./report.ts";

interface Options extends OutputOptions, MassOptions {
  readonly x: string[];
  readonly y: string[];
  readonly given?: string[];
}

function sparseWarning({ samples, cells, unseen }: Estimate): string {
  return (
    `Too sparse to trust beyond these rows, even corrected: ${figure(samples)} observations fill ${cells} ` +
    `combinations, and ${(100 * unseen).toFixed(1)}% are alone in theirs. Use fewer columns, or bin them.`
  );
}

/** Runs `measure`. */
export async function measure(path: string, options: Options): Promise<void> {
  const { given } = options;
  const data = await readGroups(path, { x: options.x, y: options.y, given: given ?? [] }, options);
  const { x, y, given: z } = data.groups;
  const { masses } = data;
  const plain = estimateInformation(x.codes, y.codes, masses);
  const conditional = given && estimateInformation(x.codes, y.codes, { ...masses, given: z.codes });

  // --given conditions the mutual information, and what qualifies it. The other conditional figures stand apart.
  const main = conditional ?? plain;
  const { mutualInformation, cells, unseen, sparse } = main;
  const corrected = { ...plain.corrected, mutualInformation: main.corrected.mutualInformation };
  const { rows, skippedRows } = data;
  const result = { ...plain, mutualInformation, corrected, cells, unseen, sparse, conditional, rows, skippedRows };

  const [X, Y, Z] = [x, y, z].map(({ columns }) => columns.join(", "));
  const bits = (estimate: Estimate, bar: string): (string | number)[][] => [
    [`H(${X}${bar})`, estimate.entropyX, estimate.corrected.entropyX],
    [`H(${Y}${bar})`, estimate.entropyY, estimate.corrected.entropyY],
    [`I(${X}; ${Y}${bar})`, estimate.mutualInformation, estimate.corrected.mutualInformation],
  ];
  const guesses = conditional
    ? [
        [`from ${Z}`, conditional.blindGuess],
        [`from ${Y}, ${Z}`, conditional.guess],
      ]
    : [];
  print(
    options,
    result,
    bitsTable([
      ["Bits", "in these rows", "bias-corrected"],
      ...bits(plain, ""),
      ...(conditional ? bits(conditional, ` | ${Z}`) : []),
    ]),
    table([[`Best guess of ${X}`, "share right"], ["blind", plain.blindGuess], [`from ${Y}`, plain.guess], ...guesses]),
    rowsLine(data),
    sparse && sparseWarning(main),
    sparse && options.weight !== undefined && "If the weights count observations, use --count instead.",
  );
}
