import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { format } from "node:util";
import { build } from "esbuild";
import { chromium } from "playwright-core";

/** Chromium's path, if it is installed. */
export const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium"))
  .find(existsSync);

/** Bundles each module for the web, runs it in headless Chromium, and returns what it printed, as Node would print it. */
export async function runInChromium(files) {
  const browser = await chromium.launch({ executablePath });
  try {
    const printed = [];
    for (const file of files) {
      const { outputFiles } = await build({ entryPoints: [file], bundle: true, format: "esm", write: false });
      const page = await browser.newPage();
      const calls = await page.evaluate(async (code) => {
        const calls = [];
        console.log = (...values) => calls.push(values);
        await import(`data:text/javascript,${encodeURIComponent(code)}`);
        return calls;
      }, outputFiles[0].text);
      printed.push(calls.map((values) => `${format(...values)}\n`).join(""));
    }
    return printed;
  } finally {
    await browser.close();
  }
}
