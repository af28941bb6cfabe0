import { runInContext } from "node:vm";
import { TestEnvironment } from "jest-environment-node";

const HOT_GLOBALS = "Math, Number, Array, Object, Map, Set, Float32Array, Float64Array, Int32Array, Uint32Array";

/** Node's environment, with fast access to the globals that numerical loops use. */
export default class Environment extends TestEnvironment {
  constructor(config, context) {
    super(config, context);
    // In a sandbox each use of a global goes through an interceptor, which makes a Math.log loop 25 times slower.
    // A script-level constant of the same name is found first.
    runInContext(`const { ${HOT_GLOBALS} } = globalThis;`, this.getVmContext());
  }
}
