// scripts/lint runs ESLint from the project's root.
import js from "@eslint/js";
import globals from "globals";

/** Those that app/platform/web/types.d.ts declares. */
const readOnly = (...names) => Object.fromEntries(names.map((name) => [name, "readonly"]));

export default [
  js.configs.recommended,
  { rules: { eqeqeq: "error", "no-var": "error", "prefer-const": "error", "no-implicit-globals": "error" } },
  { languageOptions: { globals: { ...globals.browser, ...readOnly("showScreen", "loadLooplab") } } },
  { files: ["**/sw.js"], languageOptions: { globals: readOnly("importScripts", "contents") } },
  {
    files: ["**/page_calls.js"],
    languageOptions: {
      globals: readOnly(
        "addToLibrary",
        "Module",
        "HEAPU8",
        "UTF8ToString",
        "_page_make_room",
        "_page_answer",
      ),
    },
  },
  { files: ["tests/**"], languageOptions: { globals: globals.node } },
];
