import type { Release } from "@lwpir/funnel";
import { marginal, range, type Joint } from "@lwpir/infotheory";
import { tableMechanism } from "@lwpir/infotheory/mechanism";
import { saveMechanism } from "../files.ts";
import { freshName, type Group } from "./groups.ts";

/**
 * Saves a release of the group x. It writes the output's number, and for readability the likeliest values behind that
 * output, which depend on the number alone and so leak nothing more.
 */
export async function saveRelease(
  path: string,
  release: Release,
  joint: Joint,
  x: Group,
  hidden: Group,
): Promise<void> {
  const [inputs, prior] = [x.values(), marginal(joint, "x").p];
  const likeliest = range(release.outputs).map(() => ({ mass: -1, input: 0 }));
  release.rows.forEach((row, input) => {
    for (const [output, chance] of row) {
      if (chance * prior[input] > likeliest[output].mass) likeliest[output] = { mass: chance * prior[input], input };
    }
  });
  const mechanism = tableMechanism({
    hides: hidden.columns,
    reads: x.columns,
    writes: [freshName("group", [x, hidden]), ...x.columns],
    inputs,
    outputs: likeliest.map(({ input }, output) => [String(output), ...inputs[input]]),
    channel: release.rows,
  });
  await saveMechanism(path, mechanism);
}
