import { fileURLToPath } from "node:url";

/** Shared by every package. Other packages are imported from their builds, as users get them. */
export default {
  rootDir: process.cwd(),
  testMatch: ["<rootDir>/src/**/*.test.ts"],
  extensionsToTreatAsEsm: [".ts"],
  transform: { "\\.ts$": ["@swc/jest", { jsc: { target: "es2022", parser: { syntax: "typescript" } } }] },
  testEnvironment: fileURLToPath(new URL("environment.js", import.meta.url)),
  testTimeout: 120_000,
};
