import { createRequire } from "node:module";

export type * as Tf from "@tensorflow/tfjs";

/** TensorFlow.js, whose types are `Tf`. Await `loadBackend()` before making a tensor. */
// Through import, Node would first scan the whole CommonJS bundle for the names of its exports.
export const tf: typeof import("@tensorflow/tfjs") = createRequire(import.meta.url)("@tensorflow/tfjs");
