import type { Command } from "commander";
import type { SettingOptions } from "../options";
import { withSettings } from "../options";

export function addServe(program: Command): void {
  withSettings(program.command("serve"))
    .description("Run the backend for an existing nginx")
    .action(async (options: SettingOptions) => (await import("../run")).run(options, false));
}
