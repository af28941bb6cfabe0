import { expect, test } from "@jest/globals";
import { loadLinearSolver, type Column } from "./linear-program.ts";

const solve = await loadLinearSolver();
const column = (cost: number, ...coefficients: number[]): Column => ({ cost, entries: [...coefficients.entries()] });

// By hand: the rows cross at (2/5, 1/5), and the prices solve 2u + v = 3, u + 3v = 4.
test.each([1, 1e-9, 1e9])("finds the vertex and its prices when costs and a row are scaled by %d", (scale) => {
  const { values, duals, certificate } = solve({
    rows: [
      { relation: ">=", bound: scale },
      { relation: ">=", bound: 1 },
    ],
    columns: [column(3 * scale, 2 * scale, 1), column(4 * scale, scale, 3)],
  })!;
  expect([...values]).toEqual([expect.closeTo(0.4, 12), expect.closeTo(0.2, 12)]);
  expect([duals[0], duals[1] / scale]).toEqual([expect.closeTo(1, 12), expect.closeTo(1, 12)]);
  expect(certificate.lower / scale).toBeCloseTo(2, 12);
});

test("keeps a small bound", () => {
  expect(solve({ rows: [{ relation: ">=", bound: 5e-4 }], columns: [column(1, 1)] })!.values[0]).toBeCloseTo(5e-4, 15);
});

test("tells infeasible, unbounded and malformed programs apart", () => {
  expect(solve({ rows: [{ relation: "<=", bound: -1 }], columns: [column(1, 1)] })).toBeUndefined();
  expect(() => solve({ rows: [{ relation: ">=", bound: 1 }], columns: [column(-1, 1)] })).toThrow("unbounded");
  expect(() => solve({ rows: [{ relation: ">=", bound: 1 }], columns: [column(NaN, 1)] })).toThrow("finite");
});
