// Run from the root of the repository, by `npm run lint`.
import js from "@eslint/js";
import globals from "globals";

export default [
  // These are written against the globals of miniquad's gl.js.
  { ignores: ["web/{page,input}.js", "web/tests/{browser.test,player}.js", "target", "**/node_modules"] },
  js.configs.recommended,
  { files: ["src/**/*.js", "web/{pads,sockets,sound,storage}.js"], languageOptions: { globals: globals.browser } },
  { files: ["web/{pads,sockets,sound,storage}.js"], languageOptions: { sourceType: "script" } },
  { files: ["web/tests/*.js"], languageOptions: { globals: { ...globals.node, document: "readonly", verifyReplay: "readonly" } } },
];
