import { execFileSync } from "node:child_process";
import { cpSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { bytecodeFile, compileChunk } from "../../backend/cli/bytecode";
import { packageFile } from "../../backend/package-files";
import { tempFolder } from "../support/servers";

test("V8 accepts the build's bytecode", () => {
  const chunk = packageFile("dist/main.js");
  expect(compileChunk(chunk, readFileSync(bytecodeFile(chunk))).cachedDataRejected).toBe(false);
});

test("the command runs under a Node for which it has no bytecode", () => {
  const { path, remove } = tempFolder();
  onTestFinished(remove);
  cpSync(packageFile("dist"), path, { recursive: true, filter: (file) => !/bytecode-v/.test(file) });
  const help = execFileSync(process.execPath, [join(path, "crawlbrake.js"), "--help"], { encoding: "utf8" });
  expect(help).toContain("Usage: crawlbrake");
});

test("the notices name the packages of both bundles", () => {
  const notices = readFileSync(packageFile("dist/THIRD-PARTY-NOTICES.txt"), "utf8");
  for (const name of ["commander", "@fastify/swagger", "preact", "uplot"])
    expect(notices).toMatch(new RegExp(`^${name} \\S+ \\(MIT\\)\\n\\n.+`, "m"));
});
