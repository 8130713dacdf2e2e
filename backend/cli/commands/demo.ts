import type { Command } from "commander";
import { InvalidArgumentError, Option } from "commander";
import type { LOG_LINES } from "../../../demo/simulator/log-lines";
import { parseDuration } from "../../duration";
import { wholeNumber } from "../options";
import { write } from "../output";
import type { DemoOptions } from "../run-demo";

type LogFormat = keyof typeof LOG_LINES;

const LOG_FORMATS: LogFormat[] = ["combined", "json", "collector"];
const DEFAULT_LENGTH = 5 * 60_000;

function length(text: string): number {
  const milliseconds = parseDuration(text);
  if (!milliseconds) throw new InvalidArgumentError("Give a time, such as 30s or 10m.");
  return milliseconds;
}

async function printLog(format: LogFormat, { for: duration, seed }: DemoOptions): Promise<void> {
  const { simulate } = await import("../../../demo/simulator/simulate");
  const line = (await import("../../../demo/simulator/log-lines")).LOG_LINES[format];
  for (const request of simulate({ duration, seed })) await write(`${line(request)}\n`);
}

export function addDemo(program: Command): void {
  program
    .command("demo")
    .description("Watch scrapers being stopped in front of a demo airline")
    .addOption(new Option("--for <time>", "how long it runs").argParser(length).default(DEFAULT_LENGTH, "5m"))
    .option("--seed <number>", "another gives other visitors", wholeNumber, 1)
    .option("--listen <host:port>", "serves the airline (default: 127.0.0.1:8080, or a free port)")
    .option("--console <host:port>", "serves the console (default: 127.0.0.1:9180, or a free port)")
    .addOption(
      new Option("--log <format>", "start nothing, and print the visitors' log").choices(LOG_FORMATS),
    )
    .action(async ({ log, ...options }: DemoOptions & { log?: LogFormat }) =>
      log ? printLog(log, options) : (await import("../run-demo")).runDemo(options),
    );
}
