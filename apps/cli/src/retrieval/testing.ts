import { spawn } from "node:child_process";
import { once } from "node:events";
import { createInterface } from "node:readline";
import { range, seededRandom } from "@lwpir/infotheory";
import { binary } from "../testing.ts";

/** Starts `lwpir serve` in a folder, on a free port. `stop` ends it as Ctrl-C does, and gives its exit code. */
export async function startServer(cwd: string, line: string) {
  const args = [binary, "serve", ...line.split(" "), "--port", "0", "--json"];
  const child = spawn(process.execPath, args, { cwd, stdio: ["ignore", "pipe", "inherit"] });
  const exit = once(child, "exit");
  for await (const printed of createInterface(child.stdout)) {
    return { ...JSON.parse(printed), stop: async () => (child.kill("SIGINT"), (await exit)[0]) };
  }
  throw new Error(`serve ${line} printed nothing`);
}

/** 6×6 pictures of a blob at a random place, which a deep codec suits far better than a linear one. */
export function blobs(count: number, seed: number) {
  const random = seededRandom(seed);
  return range(count).map(() => {
    const [x, y] = [5 * random.uniform(), 5 * random.uniform()];
    return Uint8Array.from(range(36), (i) => 255 * Math.exp(-(((i % 6) - x) ** 2 + (Math.floor(i / 6) - y) ** 2) / 2));
  });
}
