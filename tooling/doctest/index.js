import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, symlinkSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { fileURLToPath } from "node:url";
import { marked } from "marked";

const root = fileURLToPath(new URL("../..", import.meta.url));

/** The fenced blocks of a page whose info string is exactly `language`, so "sh no-run" is left out. */
export function blocks(page, language) {
  const tokens = marked.lexer(readFileSync(join(root, page), "utf8"));
  return tokens.filter((token) => token.type === "code" && token.lang === language).map((token) => token.text);
}

/** Calls `use` with an empty folder in which every package can be imported. */
function inScratchFolder(use) {
  const folder = mkdtempSync(join(tmpdir(), "lwpir-docs-"));
  try {
    symlinkSync(join(root, "apps/cli/node_modules"), join(folder, "node_modules"), "junction");
    return use(folder);
  } finally {
    rmSync(folder, { recursive: true });
  }
}

/** Runs each `js` block of a page (a path from the repository's root) as a module, and returns what each printed. */
export function runJsExamples(page) {
  return inScratchFolder((cwd) =>
    blocks(page, "js").map((input) =>
      execFileSync(process.execPath, ["--input-type=module"], { cwd, input, encoding: "utf8", stdio: "pipe" }),
    ),
  );
}

/** Runs a page's `sh` blocks in order in one folder, and returns what each printed. `pnpm` runs the built apps. */
export function runShellExamples(page) {
  const pnpm = `pnpm() { case $1 in lwpir) app=cli/bin/lwpir.js;; bench) app=bench/dist/main.js;; *) return 1;; esac
    shift; "$NODE" "$APPS/$app" "$@"; }`;
  const env = { ...process.env, NODE: process.execPath, APPS: join(root, "apps") };
  return inScratchFolder((cwd) =>
    blocks(page, "sh").map((script) =>
      execFileSync("bash", ["-eo", "pipefail", "-c", `${pnpm}\n${script}`], {
        cwd,
        env,
        encoding: "utf8",
        stdio: "pipe",
      }),
    ),
  );
}
