// Runs one suite in a process of its own, so that no suite inherits another's memory or compiled code.
import { selectSuites } from "../suites.ts";

const [name, context] = process.argv.slice(2);
const outcome = await selectSuites([name])[0].run(JSON.parse(context));
process.send?.(outcome, () => process.disconnect());
