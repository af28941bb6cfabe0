// Times one feature through the library, in a fresh process, so that the peak memory is its own.
import { timed } from "../measure.ts";
import { FEATURES } from "./features.ts";

const [index, size] = process.argv.slice(2).map(Number);
const { seconds } = await timed(await FEATURES[index].library(size));
console.log(seconds);
