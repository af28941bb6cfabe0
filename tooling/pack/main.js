// Checks the packages as strangers get them. With --quick, only the two light packages are installed.
import assert from "node:assert/strict";
import { existsSync, mkdtempSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { parseArgs } from "node:util";
import { blocks } from "@lwpir/doctest";
import { executablePath, runInChromium } from "./browser.js";
import { dependencyFaults, fileFaults, rootFaults, typeFaults } from "./contents.js";
import { createProject, typeErrors, writeEntries, writeExamples } from "./project.js";
import { packAll, root, run } from "./tarballs.js";

const LIGHT = ["@lwpir/infotheory", "@lwpir/dp"];

const { quick } = parseArgs({ options: { quick: { type: "boolean" } } }).values;
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "lwpir-pack-")));
const packages = await packAll(scratch);
after(() => rmSync(scratch, { recursive: true }));

/** A project that has a package, and the peer that its README tells the users of one entry to add. */
function install({ name, tarball, manifest }) {
  return createProject(scratch, { [name]: `file:${tarball}`, fastify: manifest.peerDependencies?.fastify }, packages);
}

/** Runs the example in the CLI's README, and checks the scheme that it writes. */
function assertTrains(project) {
  const npx = (args) => run(project, "npm", "exec", "--no", "--", ...args);
  const lines = blocks("apps/cli/README.md", "sh").flatMap((block) => block.split("\n"));
  for (const line of lines) npx(line.split(" ").slice(1));
  const { rate } = JSON.parse(npx(["lwpir", "audit", "scheme.json", "--json"]));
  // The closed form for two one-bit files gives 1 - log2(3) / 4.
  assert.ok(Math.abs(rate - (1 - Math.log2(3) / 4)) < 1e-4);
}

for (const pack of packages) {
  test(`${pack.name} packs the right files, types and dependencies`, async () => {
    const types = pack.manifest.exports ? await typeFaults(pack) : [];
    assert.deepEqual([...(await fileFaults(pack)), ...types, ...dependencyFaults(pack)], []);
  });
}

test("the root manifest lists what an install from git needs", () => assert.deepEqual(rootFaults(packages), []));

for (const pack of packages.filter(({ manifest }) => manifest.exports)) {
  const light = LIGHT.includes(pack.name);
  test(`${pack.name} installs alone, type-checks and runs its README`, { skip: quick && !light }, async (t) => {
    const project = install(pack);
    const modules = (extension) => [writeEntries(project, pack, extension), ...writeExamples(project, pack, extension)];
    const printed = modules("js").map((file) => run(project, process.execPath, file));
    assert.notEqual(printed.join(""), "");
    assert.deepEqual(typeErrors(modules("ts"), light ? [] : ["node"]), []);
    if (!light) return;

    for (const heavy of ["@tensorflow", "glpk.js"]) assert.ok(!existsSync(join(project, "node_modules", heavy)), heavy);
    await t.test("and in Chromium", { skip: !executablePath && !process.env.CI }, async () => {
      // Noise makes dp's figures differ from run to run, so only their form is compared.
      const form = (text) =>
        pack.name === "@lwpir/dp" ? text.replace(/-?\d[\d.e+-]*/g, "0").replace(/\s/g, "") : text;
      assert.deepEqual((await runInChromium(modules("js"))).map(form), printed.map(form));
    });
  });
}

test("the CLI trains a scheme when installed from tarballs", { skip: quick }, () => {
  assertTrains(install(packages.find(({ name }) => name === "@lwpir/cli")));
});

test("the CLI trains a scheme when installed from the last commit", { skip: quick }, () => {
  assertTrains(createProject(scratch, { lwpir: `git+${pathToFileURL(root)}` }));
});
