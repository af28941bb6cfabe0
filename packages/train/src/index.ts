export { trainByThesisRecipe } from "./lwpir/baseline.ts";
export type { TrainOptions } from "./lwpir/options.ts";
export { trainCurve, trainScheme, type Trained } from "./lwpir/train.ts";
