// Bundles the command and the console into dist/. A command loads only the chunks that it uses.
import { chmodSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { basename, dirname } from "node:path";
import { setFlagsFromString } from "node:v8";
import * as esbuild from "esbuild";
import * as rolldown from "rolldown";
import { globSync } from "tinyglobby";
import { bytecodeFile, compileChunk } from "../backend/cli/bytecode";

/** Rolldown keeps a top-level `const`, which V8 folds into hot code; esbuild makes it a `var`. Gives the inputs. */
async function bundleBackend(input: Record<string, string>): Promise<string[]> {
  const { output } = await rolldown.build({
    input,
    platform: "node",
    // It finds its native code from its own folder.
    external: ["libsql"],
    transform: { target: "node20" },
    treeshake: { moduleSideEffects: [{ external: true, sideEffects: false }] },
    output: { dir: "dist", format: "cjs", strict: true, comments: false, dynamicImportInCjs: false },
  });
  return output.flatMap((file) => (file.type === "chunk" ? file.moduleIds : []));
}

/** Gives the inputs. */
async function bundleConsole(): Promise<string[]> {
  const { metafile } = await esbuild.build({
    entryPoints: ["main.tsx", "styles/styles.css", "index.html", "icon.svg"].map(
      (file) => `backend/console/${file}`,
    ),
    entryNames: "[name]",
    outdir: "dist/console",
    loader: { ".html": "copy", ".svg": "copy" },
    bundle: true,
    minify: true,
    metafile: true,
    format: "esm",
    target: "es2023",
    logLevel: "warning",
  });
  return Object.keys(metafile.inputs);
}

function writeBytecode(chunk: string): void {
  // V8 would leave each function until its first call. It refuses bytecode that was saved under other flags.
  setFlagsFromString("--no-lazy");
  const script = compileChunk(chunk);
  setFlagsFromString("--lazy");
  mkdirSync(dirname(bytecodeFile(chunk)), { recursive: true });
  writeFileSync(bytecodeFile(chunk), script.createCachedData());
}

/** A package that has no file for its licence names it in its manifest. */
function noticeOf(folder: string): string {
  const read = (name: string) => readFileSync(`${folder}/${name}`, "utf8");
  const { name, version, license } = JSON.parse(read("package.json")) as Record<string, string>;
  const files = readdirSync(folder).filter((file) => /^(?:licen[cs]e|notice)/i.test(file));
  return [`${name} ${version} (${license})`, ...files.map(read)].join("\n\n");
}

rmSync("dist", { recursive: true, force: true });
const threads = globSync("backend/**/*.thread.ts").map((file) => [basename(file, ".ts"), file] as const);
const inputs = await Promise.all([
  bundleBackend({ crawlbrake: "backend/cli/launch.ts" }),
  bundleBackend({ main: "backend/cli/main.ts", ...Object.fromEntries(threads) }),
  bundleConsole(),
]);
chmodSync("dist/crawlbrake.js", 0o755);
writeFileSync("dist/package.json", JSON.stringify({ type: "commonjs" }));
globSync("dist/*.js", { ignore: ["dist/crawlbrake.js", "dist/*.thread.js"] }).forEach(writeBytecode);

// The licences of the bundled packages ask that their notices go with them.
const packages = inputs.flat().flatMap((file) => /.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(file)?.[0] ?? []);
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", [...new Set(packages)].map(noticeOf).sort().join("\n\n"));
