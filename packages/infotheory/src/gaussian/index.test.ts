import { expect, test } from "@jest/globals";
import fc from "fast-check";
import { determinant, Matrix } from "ml-matrix";
import { holds, near } from "../testing.ts";
import {
  conditionalCovariance,
  gaussian,
  gaussianDivergence,
  gaussianEntropy,
  gaussianInformation,
  gaussianRateDistortion,
} from "./index.ts";

const pair = gaussian(
  ["x", "y"],
  [
    [4, 1.6],
    [1.6, 1],
  ],
);

test("two variables at correlation 0.8 match the scalar formulas", () => {
  near(gaussianInformation(pair, "x", "y"), -Math.log2(0.6));
  near(gaussianEntropy(pair, "x"), Math.log2(8 * Math.PI * Math.E) / 2);
  near(conditionalCovariance(pair, "x", "y")[0][0], 4 * 0.36);
});

test("conditional information matches the ratio of determinants, whatever the units", () => {
  holds(fc.array(fc.integer({ min: -5, max: 5 }), { minLength: 16, maxLength: 16 }), (entries) => {
    const factor = Matrix.from1DArray(4, 4, entries);
    const matrix = factor.mmul(factor.transpose()).add(Matrix.eye(4));
    const det = (...axes: number[]) => determinant(matrix.selection(axes, axes));
    const units = [1e-9, 1, 1e9, 1];
    const source = gaussian(
      [..."abcd"],
      matrix.to2DArray().map((row, i) => row.map((value, j) => value * units[i] * units[j])),
    );
    const expected = Math.log2((det(0, 1, 3) * det(2, 3)) / (det(3) * det(0, 1, 2, 3))) / 2;
    near(gaussianInformation(source, ["a", "b"], "c", "d"), expected, 1e-10);
  });
});

test("a variable that others determine adds nothing, or everything", () => {
  const source = gaussian(
    ["a", "b", "sum"],
    [
      [1, 0, 1],
      [0, 1, 1],
      [1, 1, 2],
    ],
  );
  near(gaussianInformation(source, "a", "sum"), 0.5);
  expect(gaussianInformation(source, "a", "sum", "b")).toBe(Infinity);
  expect(gaussianInformation(source, "sum", "a", ["a", "b"])).toBe(0);
  expect(gaussianEntropy(source)).toBe(-Infinity);
});

test("divergence matches the scalar formula, and the information of a pair", () => {
  const [p, q] = [gaussian(["x"], [[1]], [3]), gaussian(["x"], [[4]], [1])];
  near(gaussianDivergence(p, q), (Math.log(2) + (1 + 4) / 8 - 0.5) / Math.LN2);
  near(
    gaussianDivergence(
      pair,
      gaussian(
        ["y", "x"],
        [
          [1, 0],
          [0, 4],
        ],
      ),
    ),
    -Math.log2(0.6),
  );
});

// The eigenvalues are 4 and 1.
test.each([
  [0.5, 3],
  [3, 0.5],
  [5, 0],
  [9, 0],
])("reverse water-filling at distortion %d needs %d bits", (distortion, bits) => {
  near(
    gaussianRateDistortion(
      gaussian(
        ["x", "y"],
        [
          [2.5, 1.5],
          [1.5, 2.5],
        ],
      ),
      distortion,
    ),
    bits,
  );
});

test("impossible covariances are refused", () => {
  expect(() =>
    gaussian(
      ["x", "y"],
      [
        [1, 2],
        [2, 1],
      ],
    ),
  ).toThrow("positive semi-definite");
  expect(() =>
    gaussian(
      ["x", "y"],
      [
        [1, 0.5],
        [0, 1],
      ],
    ),
  ).toThrow("symmetric");
  expect(() => gaussian(["x", "y"], [[1]])).toThrow("square");
});
