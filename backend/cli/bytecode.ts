/** What the build and the command's entry must agree on, for V8 to accept the bytecode of a chunk. */
import { readFileSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { Script } from "node:vm";

/** V8 checks its own version, but not the patches that each release of Node makes to it. */
export function bytecodeFile(chunk: string): string {
  return join(dirname(chunk), `bytecode-${process.version}-${process.arch}`, basename(chunk, ".js"));
}

/** The script gives a function that runs the chunk. */
export function compileChunk(chunk: string, bytecode?: Buffer): Script {
  const source = `(function (exports, require, __filename, __dirname) {${readFileSync(chunk, "utf8")}\n})`;
  return new Script(source, { filename: chunk, cachedData: bytecode });
}
