import type { Command } from "commander";
import { Option } from "commander";
import { TEMPLATES } from "../../policy/files";
import { lazily } from "../lazily";
import { withSettings } from "../options";

export function addInit(program: Command): void {
  const command = program
    .command("init")
    .description("Write the files that an existing nginx includes")
    .addOption(
      new Option("--template <name>", "the policy to start from").choices(TEMPLATES).conflicts("policy"),
    );
  withSettings(command).action(lazily(() => import("../initialise"), "initialise"));
}
