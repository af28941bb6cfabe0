import js from "@eslint/js";
import ts from "typescript-eslint";

const libraries = ["infotheory", "retrieval", "theory", "models", "train", "funnel", "dp", "io"];

/** Which of our packages each folder may import. */
const arrows = {
  "packages/infotheory": [],
  "packages/retrieval": ["infotheory"],
  "packages/theory": ["infotheory", "retrieval"],
  "packages/models": ["infotheory", "retrieval"],
  "packages/train": ["infotheory", "retrieval", "theory", "models"],
  "packages/funnel": ["infotheory", "theory"],
  "packages/dp": ["infotheory"],
  "packages/io": ["infotheory", "retrieval"],
  "apps/cli": libraries,
  "apps/bench": libraries,
};

/** Import patterns that `folder` may not use, each with its reason. */
function forbiddenImports(folder) {
  const allowed = [...arrows[folder], folder.split("/")[1]];
  return [
    {
      pattern: `^@lwpir/(?!(${[...allowed, "doctest"].join("|")})($|/))`,
      message: `${folder} may import only: ${arrows[folder].join(", ") || "no other package"}.`,
    },
    { pattern: "^\\..*/(packages|apps|src|dist)/", message: "Import another package by its name." },
    folder !== "packages/theory" && { pattern: "^glpk", message: "Use solveLinearProgram from @lwpir/theory." },
    folder !== "packages/models" && { pattern: "^@tensorflow", message: "Use tf from @lwpir/models." },
  ].filter(Boolean);
}

// A selector, unlike no-restricted-imports, also sees import().
const importRules = Object.keys(arrows).map((folder) => ({
  files: [`${folder}/src/**`],
  rules: {
    "no-restricted-syntax": [
      "error",
      ...forbiddenImports(folder).map(({ pattern, message }) => ({
        selector: `:matches(ImportDeclaration, ImportExpression, ExportAllDeclaration, ExportNamedDeclaration)[source.value=/${pattern.replaceAll("/", "\\u002F")}/]`,
        message,
      })),
    ],
  },
}));

export default ts.config(
  { ignores: ["**/dist/", "**/.turbo/"] },
  js.configs.recommended,
  ts.configs.strict,
  {
    languageOptions: { globals: { process: "readonly", console: "readonly", URL: "readonly" } },
    rules: {
      eqeqeq: "error",
      "no-restricted-properties": [
        "error",
        { object: "Math", property: "random", message: "Use secureRandom() or seededRandom(seed)." },
      ],
      "@typescript-eslint/consistent-type-imports": ["error", { disallowTypeAnnotations: false }],
    },
  },
  {
    files: ["**/*.ts"],
    ignores: ["**/*.test.ts", "**/testing.ts"],
    rules: { "@typescript-eslint/explicit-function-return-type": ["error", { allowExpressions: true }] },
  },
  { files: ["**/*.test.ts"], rules: { "@typescript-eslint/no-non-null-assertion": "off" } },
  importRules,
);
