import { createRequire } from "node:module";
import { tf, type Tf } from "./tf.ts";

const require = createRequire(import.meta.url);

/** Where tensors are computed: TensorFlow's C library, or WebAssembly. */
export type Backend = "native" | "wasm";

/** Whether the native backend can run: tfjs-node, which is optional, is installed and its binding is built. */
export function isNativeBuilt(): boolean {
  try {
    return Boolean(require.resolve("@tensorflow/tfjs-node/lib/napi-v8/tfjs_binding.node"));
  } catch {
    return false;
  }
}

function registerNative(): void {
  if (!isNativeBuilt()) {
    throw new Error(
      "the native backend is not built: install @tensorflow/tfjs-node (in a checkout, run `pnpm setup:native`), or use wasm",
    );
  }
  process.env.TF_CPP_MIN_LOG_LEVEL ??= "2";
  // tfjs-node still calls these two, which later versions of Node have removed or warn of.
  const util = require("node:util");
  util.isNullOrUndefined = (value: unknown) => value === null || value === undefined;
  util.isArray = Array.isArray;
  require("@tensorflow/tfjs-node");
}

function registerWasm(): void {
  require("@tensorflow/tfjs-backend-wasm");
  // With a transpose flag, which every gradient sets, the stock kernel leaves its fast path and is 12 times slower.
  const stock = tf.getKernel("BatchMatMul", "wasm");
  tf.unregisterKernel("BatchMatMul", "wasm");
  tf.registerKernel({
    ...stock,
    kernelFunc: ({ inputs, attrs, backend }) => {
      const transpose = tf.getKernel("Transpose", "wasm").kernelFunc;
      const copies: Tf.TensorInfo[] = [];
      const upright = (x: Tf.TensorInfo, flagged: unknown): Tf.TensorInfo => {
        if (!flagged) return x;
        const perm = [...x.shape.keys()];
        perm.push(...perm.splice(-2).reverse());
        copies.push(transpose({ inputs: { x }, attrs: { perm }, backend }) as Tf.TensorInfo);
        return copies[copies.length - 1];
      };
      const { a, b } = inputs as Record<"a" | "b", Tf.TensorInfo>;
      const product = stock.kernelFunc({
        inputs: { a: upright(a, attrs?.transposeA), b: upright(b, attrs?.transposeB) },
        attrs: { transposeA: false, transposeB: false },
        backend,
      });
      for (const copy of copies) (backend as Tf.KernelBackend).disposeData(copy.dataId);
      return product;
    },
  });
}

const backends = {
  native: { tfName: "tensorflow", register: registerNative },
  wasm: { tfName: "wasm", register: registerWasm },
};
let current: Backend | undefined;

/**
 * Makes a backend ready and returns its name. Without a choice it keeps the one in use; the first time, it takes
 * the environment's `LWPIR_BACKEND`, else native where that is built, else WASM.
 */
export async function loadBackend(choice?: Backend): Promise<Backend> {
  const name = choice ?? current ?? (process.env.LWPIR_BACKEND || (isNativeBuilt() ? "native" : "wasm"));
  if (name !== "native" && name !== "wasm") throw new RangeError(`backend is ${name}, but must be native or wasm`);
  if (name === current) return name;
  const { tfName, register } = backends[name];
  if (!tf.findBackendFactory(tfName)) register();
  if (!(await tf.setBackend(tfName))) throw new Error(`the ${name} backend failed to start`);
  return (current = name);
}
