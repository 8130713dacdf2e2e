import type { Command } from "commander";
import { lazily } from "../lazily";
import { dirOption } from "../options";

export function addExplain(program: Command): void {
  program
    .command("explain")
    .description("Show why a subject was stopped, with the evidence")
    .argument("<subject>", "a subject, raw or hashed, or the reference that a visitor was shown")
    .option("--json", "print JSON")
    .addOption(dirOption())
    .action(lazily(() => import("../run-explain"), "runExplain"));
}
