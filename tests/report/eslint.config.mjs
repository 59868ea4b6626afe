// ESLint for every script of the project. `make lint` copies this beside its packages.
import js from "@eslint/js";
import globals from "globals";

// Scripts that a page loads side by side share their names, so there tsc checks the names instead.
const SHARING_NAMES =
    ["harness/report/assets/*.js", "harness/apps/page/site/{choosing,results,page}.js"];

export default [
    js.configs.recommended,
    {
        linterOptions: {reportUnusedDisableDirectives: "error"},
        rules: {
            "eqeqeq": "error",
            "no-eval": "error",
            "no-var": "error",
            "prefer-const": "error",
            "no-restricted-properties": [
                "error",
                ...["innerHTML", "outerHTML", "insertAdjacentHTML"].map(
                    property => ({property, message: "Text must stay text."}))
            ],
        },
    },
    {files: ["harness/**"], languageOptions: {globals: {...globals.browser, ...globals.worker}}},
    {files: ["tests/**"], languageOptions: {globals: {...globals.node, ...globals.browser}}},
    {
        files: SHARING_NAMES,
        languageOptions: {sourceType: "script"},
        rules: {"no-undef": "off", "no-unused-vars": ["error", {vars: "local"}]},
    },
];
