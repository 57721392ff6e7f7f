import js from "@eslint/js";
import globals from "globals";

// These came before ESLint did. Every other script is checked, so add none here.
const OLDER = [
  "static/addresses.js",
  "static/forms.js",
  "static/offline.js",
  "static/page.js",
  "static/print/print-now.js",
  "static/print/print.js",
  "static/rules.js",
  "static/setup/dealing.js",
  "static/setup/home.js",
  "static/setup/options.js",
  "static/setup/players.js",
  "static/setup/steps.js",
  "static/shelf/build.js",
  "static/shelf/editor.js",
  "static/shelf/join.js",
  "static/shelf/saved.js",
  "static/store.js",
  "static/sw.js",
  "static/table/awake.js",
  "static/table/join.js",
  "static/table/meters.js",
  "static/table/morph.js",
  "static/table/naming.js",
  "static/table/notices.js",
  "static/table/outbox.js",
  "static/table/resting.js",
  "static/table/sheets.js",
  "static/table/stream.js",
  "static/table/sync.js",
  "static/table/table.js",
  "static/table/taps.js",
  "static/table/which.js",
  "static/views.js",
  "static/way-back.js",
  "tests/js/sync.test.mjs",
];
const RUN_BY_NODE = ["*.{js,mjs}", "{bin,benchmarks,tests}/**/*.{js,mjs}"];

export default [
  { ignores: [".venv/", "dist/", ...OLDER] },
  js.configs.recommended,
  { files: RUN_BY_NODE, languageOptions: { globals: globals.node } },
  { ignores: RUN_BY_NODE, languageOptions: { globals: { ...globals.browser, ...globals.serviceworker } } },
];
