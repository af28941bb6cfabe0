export * from "./curve.ts";
export type { Witness } from "./dual.ts";
export {
  checkDistortion,
  mapAttack,
  type Attack,
  type GapFigures,
  type GapProblem,
  type Privatizer,
} from "./problem.ts";
export * from "./solve.ts";
export * from "./metric.ts";
export * from "./report.ts";
export {
  checkRoles,
  distortionMatrix,
  gapMechanism,
  MAX_PROGRAM_INPUTS,
  tabulate,
  type Roles,
  type Tabulation,
} from "./tabulation.ts";
export * from "./synthetic.ts";
