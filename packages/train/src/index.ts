export { trainCurve, trainScheme, type Trained, type TrainOptions } from "./lwpir/train.ts";
export { trainByThesisRecipe } from "./lwpir/baseline.ts";
