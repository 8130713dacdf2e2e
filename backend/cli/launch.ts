#!/usr/bin/env node
// The command's entry in dist/. It loads the bundle's chunks with the bytecode that the build has made for them,
// which spares a short command a third of its time. Under another version of Node they are compiled as usual.
import { existsSync, readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { bytecodeFile, compileChunk } from "./bytecode";

type Chunk = (exports: object, load: (name: string) => unknown, file: string, folder: string) => void;

const requirePackage = createRequire(__filename);
const loaded = new Map<string, object>();

function load(name: string): unknown {
  if (!name.startsWith("./")) return requirePackage(name);
  if (!loaded.has(name)) {
    const [file, exports] = [join(__dirname, name), {}];
    const bytecode = existsSync(bytecodeFile(file)) ? readFileSync(bytecodeFile(file)) : undefined;
    loaded.set(name, exports);
    (compileChunk(file, bytecode).runInThisContext() as Chunk)(exports, load, file, __dirname);
  }
  return loaded.get(name);
}

load("./main.js");
