import { expect, test } from "@jest/globals";
import { readMatrix, readPrior } from "./index.ts";
import { scratchFiles } from "./testing.ts";

const save = scratchFiles();

test.each([
  "1.5,2,3\n4,5,-6.25\n",
  "a,b,c\n1.5,2,3\n4,5,-6.25\n",
  "Run 7\n\nx1,x2,x3\ncm,cm,kg\n1.5,2,3\n4,5,-6.25",
  "1,5;2;3\n4;5;-6,25\n",
  "# from NumPy\n 1.5e+00  2 3\n 4  5 -6.25 \n",
  "0,1,2\n1.5,2,3\n4,5,-6.25\n",
  ",0,1,2\n0,1.5,2,3\n1,4,5,-6.25\n",
  "name,a,b,c\nann,1.5,2,3\nbo,4,5,-6.25\n",
])("%j is the same matrix", async (content) => {
  const { values, ...rest } = await readMatrix(save(content));
  expect([...values]).toEqual([1.5, 2, 3, 4, 5, -6.25]);
  expect(rest).toMatchObject({ rows: 2, columns: 3, bits: false, skippedRows: 0 });
});

test("bits may be words, and a first row that counts is still data", async () => {
  expect(await readMatrix(save("yes,no\nFALSE,true\n"))).toMatchObject({ rows: 2, bits: true });
  expect(await readMatrix(save("0,1\n1,1\n"))).toMatchObject({ rows: 2, bits: true });
  expect(await readMatrix(save("0,1,2\n3,4,5\n"))).toMatchObject({ rows: 2, bits: false });
});

test.each(["a,b\nn/a,n/a\n1,2\n", "a,b\n(0.30),(1.5)\n1,2\n"])(
  "%j has a bad first row, not a row of units",
  async (content) => {
    await expect(readMatrix(save(content))).rejects.toThrow("line 2");
  },
);

test("an empty cell drops its row, or is refused where positions matter", async () => {
  const path = save("1,\n3,4\n5,6\n");
  expect(await readMatrix(path)).toMatchObject({ rows: 2, skippedRows: 1 });
  await expect(readMatrix(path, { complete: true })).rejects.toThrow('line 1, column "2": the cell is empty');
});

test("a first row of data is not lost as a second header", async () => {
  expect(await readMatrix(save("a,b\n,0\n1,1\n0,0\n"))).toMatchObject({ rows: 2, columns: 2, skippedRows: 1 });
  expect(await readMatrix(save("a,b,c\n0,1,2\n1.5,2,3\n"))).toMatchObject({ rows: 2 });
  await expect(readPrior(save("file,weight\na,\nb,1\nc,2\n"))).rejects.toThrow(
    'line 2, column "weight": the cell is empty',
  );
});

test("a prior's weights may stand before its names", async () => {
  const { names, weights } = await readPrior(save("weight,file\n3,a\n1,b\n"));
  expect([names, [...weights]]).toEqual([
    ["a", "b"],
    [0.75, 0.25],
  ]);
});

test.each([
  ["1,2x,3\n4,5,6\n7,8,9\n", /line 1, column "2": "2x"/],
  ["1,2\n4,5,6\n7,8,9\n", /line 1: expected 3 cells/],
  ["x\n1,5\n2,25\n", /could be one number or two/],
  ["a,b\nc,d\n", /no rows of numbers/],
])("the matrix %j is refused", async (content, cause) => {
  await expect(readMatrix(save(content))).rejects.toThrow(cause);
});

test.each([
  ["2\n1\n1\n", undefined],
  ["weight\n1/2\n1/4\n0.25\n", undefined],
  ["0,5;0,25;0,25", undefined],
  ["file,hits\na.png,20\nb.png,10\nc.png,10\n", ["a.png", "b.png", "c.png"]],
  ["7,2\n8,1\n9,1\n", ["7", "8", "9"]],
])("%j is the same prior", async (content, names) => {
  const prior = await readPrior(save(content));
  expect([[...prior.weights], prior.names]).toEqual([[0.5, 0.25, 0.25], names]);
});

test.each([
  ["1\n-1\n", /line 2.*negative/],
  ["0\n0\n", /sum to 0/],
  ["a,1\na,2\n", /"a" is named twice/],
  ["0,5\n0,5\n", /write it with a point/],
  ["a,1\nb,\n", /line 2.*empty/],
])("the prior %j is refused", async (content, cause) => {
  await expect(readPrior(save(content))).rejects.toThrow(cause);
});
