import { join } from "node:path";
import type { CodecReport } from "@lwpir/retrieval/codec";
import { runCli } from "../measure.ts";
import type { Context } from "../suite.ts";

/** Runs `design` with these options, and returns its audit on fresh databases with the seconds that both took. */
export async function design({ out }: Context, options: string): Promise<CodecReport & { seconds: number }> {
  const { result, seconds } = await runCli<CodecReport>([
    "design",
    ...options.split(" "),
    "--out",
    join(out, "scheme.json"),
  ]);
  return { ...result, seconds };
}
