import { spawn, spawnSync, type ChildProcess } from "node:child_process";
import { on, once } from "node:events";
import { mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer, type AddressInfo } from "node:net";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { afterAll, beforeAll, expect, test } from "@jest/globals";

const main = fileURLToPath(new URL("../../dist/main.js", import.meta.url));
const cwd = mkdtempSync(join(tmpdir(), "lwpir-sweep-"));
const children: ChildProcess[] = [];
afterAll(() => {
  children.forEach((child) => child.kill("SIGKILL"));
  rmSync(cwd, { recursive: true });
});

function start(command: string, args: string[]) {
  children.push(spawn(command, args, { cwd }));
  return children.at(-1)!;
}
const background = (line: string) => start(process.execPath, [main, ...line.split(" ")]);
const bench = (line: string) => spawnSync(process.execPath, [main, ...line.split(" ")], { cwd, encoding: "utf8" });
const results = (out: string) => readFileSync(join(cwd, out, "results.csv"), "utf8");

async function printed(child: ChildProcess, pattern: RegExp) {
  for await (const [chunk] of on(child.stdout!, "data")) if (pattern.test(chunk)) return;
}

async function freePort() {
  const server = createServer().listen(0, "127.0.0.1");
  await once(server, "listening");
  const { port } = server.address() as AddressInfo;
  await once(server.close(), "close");
  return port;
}

beforeAll(() => {
  writeFileSync(
    join(cwd, "grid.json"),
    JSON.stringify({ task: "train", grid: { leakage: [0.4, "2/3"], distortion: [0.05, 0.25] } }),
  );
  expect(bench("sweep grid.json --workers 1 --out one").status).toBe(0);
});

test("a sweep reaches the thesis's tabled optimum, and records a budget that cannot be met", () => {
  const rows = JSON.parse(readFileSync(join(cwd, "one/results.json"), "utf8"));
  expect(rows[0].refused).toContain("from 1/2");
  expect(rows[2]).toMatchObject({ leakage: 2 / 3, distortion: 0.05, rate: expect.closeTo(1.428922292, 6) });
});

test("an interrupted run on two threads resumes to the same results", async () => {
  const first = background("sweep grid.json --workers 2 --out two");
  await printed(first, /^\d of 4:/m);
  first.kill("SIGKILL");
  await once(first, "close");
  const saved = readdirSync(join(cwd, "two/jobs")).filter((name) => name.endsWith(".json")).length;
  expect(saved).toBeLessThan(4);
  expect(bench("sweep grid.json --workers 2 --out two").stdout).toContain(`${saved} of 4 jobs are done already`);
  expect(results("two")).toBe(results("one"));
});

const hasRedis = process.env.CI || !spawnSync("redis-server", ["--version"]).error;
(hasRedis ? test : test.skip)(
  "the queue gives the same results, though a worker dies mid-job and the sweep is restarted",
  async () => {
    const port = await freePort();
    await printed(start("redis-server", ["--bind", "127.0.0.1", "--port", `${port}`, "--save", ""]), /Ready/);
    const queue = `--queue redis://127.0.0.1:${port}`;
    const doomed = [background(`sweep grid.json ${queue} --out queued`), background(`worker ${queue} --workers 1`)];
    await printed(doomed[1], /"leakage":0.66/);
    doomed.forEach((child) => child.kill("SIGKILL"));

    const worker = background(`worker ${queue} --workers 1`);
    expect(await once(background(`sweep grid.json ${queue} --out queued`), "close")).toEqual([0, null]);
    expect(results("queued")).toBe(results("one"));
    worker.kill("SIGTERM");
    expect(await once(worker, "close")).toEqual([0, null]);
  },
);

test.each([
  [{ task: "bound", grid: { leakage: 1, distortion: 0, fils: 2 } }, '"fils"'],
  [{ task: "bound", grid: { leakage: 1 } }, "distortion"],
  [{ task: "bind", grid: {} }, '"bound"'],
])("refuses %j before it runs anything", (file, message) => {
  writeFileSync(join(cwd, "bad.json"), JSON.stringify(file));
  expect(bench("sweep bad.json")).toMatchObject({ status: 1, stdout: "", stderr: expect.stringContaining(message) });
});

test("says so when Redis is not there", async () => {
  const { status, stderr } = bench(`sweep grid.json --out none --queue redis://127.0.0.1:${await freePort()}`);
  expect({ status, stderr }).toEqual({ status: 1, stderr: expect.stringContaining("cannot reach Redis") });
});
