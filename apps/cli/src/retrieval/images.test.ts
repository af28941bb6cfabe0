import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { createServer, type AddressInfo } from "node:net";
import { setTimeout } from "node:timers/promises";
import { fileURLToPath } from "node:url";
import { beforeAll, expect, test } from "@jest/globals";
import { encodeNpy } from "@lwpir/io/files";
import { connect } from "@lwpir/retrieval/client";
import { build } from "esbuild";
import { binary, sandbox } from "../testing.ts";
import { openCodec } from "./codecs.ts";
import { blobs, startServer } from "./testing.ts";

const { path, json, failure } = sandbox();
const which = (program: string) => spawnSync("which", [program], { encoding: "utf8" }).stdout?.trim();
const testWith = (...programs: string[]) => (process.env.CI || programs.every(which) ? test : test.skip);
const database = blobs(200, 2);
const error = (a: ArrayLike<number>, b: Uint8Array) =>
  b.reduce((sum, pixel, i) => sum + ((pixel - a[i]) / 255) ** 2, 0) / 36;

let designed: Record<string, number>;
beforeAll(() => {
  writeFileSync(path("train.npy"), encodeNpy(Buffer.concat(blobs(800, 1)), [800, 6, 6]));
  writeFileSync(path("test.npy"), encodeNpy(Buffer.concat(database), [200, 6, 6]));
  designed = json("design --data train.npy --leakage 1/5 --distortion 0.004 --steps 300 --out blobs.json");
});

test("design learns a deep codec within the distortion, and says when downloading everything is cheaper", () => {
  expect(JSON.parse(readFileSync(path("blobs.json"), "utf8")).codecs[0].decoder.synthesis.layers).toHaveLength(3);
  expect(designed).toMatchObject({ files: 160, leakage: { worstGuess: 0.2 }, everything: { cheaper: true } });
  expect(designed.distortion).toBeLessThanOrEqual(0.004);
  expect(designed).toMatchObject(json("audit blobs.json"));
});

test("the bytes that a server sends and the files that arrive are as audited", async () => {
  const audit = json("audit blobs.json --data test.npy --sheet sheet.png");
  expect(existsSync(path("sheet.png"))).toBe(true);
  const server = await startServer(path(""), "blobs.json --data test.npy");
  try {
    const client = await connect(server.url, { open: openCodec });
    let [bytes, distortion] = [0, 0];
    for (const [index, original] of database.entries()) {
      const { file, downloadedBytes } = await client.get(index);
      bytes += downloadedBytes / 200;
      distortion += error(file, original) / 200;
    }
    expect((8 * bytes) / 36).toBeCloseTo(audit.rate, 9);
    expect(distortion / audit.distortion).toBeCloseTo(1, 3);
    expect(client.setupBytes).toBe(audit.setupBytes);
    expect(failure(`get ${server.url} 7 --out 7.doc --cache cache`)).toContain("must be one of png");
  } finally {
    expect(await server.stop()).toBe(0);
  }
});

/** Runs `use` with the URL of a real nginx that serves the folder `site`. */
async function withNginx(use: (url: string) => Promise<void>) {
  const probe = createServer().listen(0, "127.0.0.1");
  await once(probe, "listening");
  const { port } = probe.address() as AddressInfo;
  await once(probe.close(), "close");
  const scratch = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    .map((name) => `${name}_temp_path scratch;`)
    .join(" ");
  writeFileSync(
    path("nginx.conf"),
    `daemon off; master_process off; pid nginx.pid; events {}
     http { access_log off; log_not_found off; ${scratch} types { text/html html; text/javascript js; application/wasm wasm; }
            server { listen 127.0.0.1:${port}; root site; } }`,
  );
  const nginx = spawn("nginx", ["-p", path(""), "-c", "nginx.conf", "-e", "stderr"], { stdio: "inherit" });
  try {
    while (!existsSync(path("nginx.pid")) && nginx.exitCode === null) await setTimeout(20);
    await use(`http://127.0.0.1:${port}`);
  } finally {
    if (nginx.kill()) await once(nginx, "exit");
  }
}

const PAGE = `
  import { networkCodec } from "@lwpir/models/codec";
  import { connect } from "@lwpir/retrieval/client";
  import { setBackend } from "@tensorflow/tfjs-core";
  import { setWasmPaths } from "@tensorflow/tfjs-backend-wasm";
  globalThis.fetchPixels = async (index) => {
    setWasmPaths("/");
    await setBackend("wasm");
    const client = await connect(location.origin + "/db", { open: networkCodec });
    return [...(await client.get(index)).file];
  };`;

testWith("nginx", "chromium")(
  "the static export works behind nginx: in Node on either backend, and in Chromium",
  async () => {
    json("serve blobs.json --data test.npy --export site/db");
    const models = fileURLToPath(new URL("../../../../packages/models/", import.meta.url));
    await build({ stdin: { contents: PAGE, resolveDir: models }, bundle: true, outfile: path("site/page.js") });
    const wasm = "tfjs-backend-wasm-simd.wasm";
    writeFileSync(
      path(`site/${wasm}`),
      readFileSync(`${models}node_modules/@tensorflow/tfjs-backend-wasm/dist/${wasm}`),
    );
    writeFileSync(path("site/index.html"), `<script src="page.js"></script>`);

    await withNginx(async (url) => {
      const { file } = await (await connect(`${url}/db`, { open: openCodec })).get(7);
      expect(error(file, database[7])).toBeLessThan(0.02);
      const get = [binary, "get", `${url}/db`, "7", "--out", path("7.json"), "--cache", path("cache")];
      expect(spawnSync(process.execPath, get, { env: { ...process.env, LWPIR_BACKEND: "wasm" } }).status).toBe(0);

      const { chromium }: typeof import("playwright-core") = createRequire(import.meta.url)("playwright-core");
      const browser = await chromium.launch({ executablePath: which("chromium") });
      try {
        const page = await browser.newPage();
        await page.goto(url);
        const others = [JSON.parse(readFileSync(path("7.json"), "utf8")), await page.evaluate("fetchPixels(7)")];
        // Backends may round a pixel differently.
        for (const pixels of others) expect(error(pixels, file as Uint8Array)).toBeLessThanOrEqual(1 / 255 ** 2);
      } finally {
        await browser.close();
      }
    });
  },
);
