// Compiles the edge into dist-lua/crawlbrake.lua, with the challenge page's script in front of it.
import { writeFileSync } from "node:fs";
import { resolve } from "node:path";
import { buildSync } from "esbuild";
import ts from "typescript";
import { createDiagnosticReporter, transpileProject } from "typescript-to-lua";

const [script] = buildSync({
  entryPoints: ["edge/browser/main.ts"],
  bundle: true,
  minify: true,
  target: "es2017",
  write: false,
}).outputFiles;

/**
 * LuaJIT cannot compile a function that ends in a tail call to a built-in. After some tries it gives up on
 * it, and then on all that call it. Parentheses make the call an ordinary one.
 */
function withoutTailCalls(lua: string): string {
  const tailCall = /^( *)return ((?:(?:bit|math|ffi)\.\w+|string\.sub|tonumber)\((?:.*|\n[^]*?\n\1)\))$/gm;
  return lua.replace(tailCall, "$1return ($2)");
}

const bundle = { luaBundle: "crawlbrake.lua", luaBundleEntry: resolve("edge/main.ts") };
const { diagnostics } = transpileProject(resolve("edge/tsconfig.json"), bundle, (file, lua) => {
  const notice = "-- Compiled from edge/ by `npm run build:lua`.";
  writeFileSync(file, `${notice}\nlocal BROWSER_SCRIPT = [==[${script.text}]==]\n${withoutTailCalls(lua)}`);
});
diagnostics.forEach(createDiagnosticReporter(true));
if (diagnostics.some(({ category }) => category === ts.DiagnosticCategory.Error)) process.exitCode = 1;
