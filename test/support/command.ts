import type { SpawnOptionsWithoutStdio } from "node:child_process";
import { spawn } from "node:child_process";
import { fileURLToPath } from "node:url";
import { waitFor } from "./servers";

export const COMMAND = fileURLToPath(new URL("../../dist/crawlbrake.js", import.meta.url));

export type RunningCommand = ReturnType<typeof launchProgram>;

export function launchProgram(
  program: string,
  args: string[],
  options: SpawnOptionsWithoutStdio,
  input = "",
) {
  const child = spawn(program, args, options);
  const output = { stdout: "", stderr: "" };
  child.stdin.on("error", () => {}).end(input);
  child.stdout.setEncoding("utf8").on("data", (text: string) => (output.stdout += text));
  child.stderr.setEncoding("utf8").on("data", (text: string) => (output.stderr += text));
  const exited = new Promise<number | null>((resolve) => child.on("close", resolve));
  return {
    pid: child.pid!,
    output,
    exited,
    hasEnded: () => child.exitCode !== null || child.signalCode !== null,
    stop(signal: NodeJS.Signals = "SIGTERM") {
      child.kill(signal);
      child.kill("SIGCONT");
      return exited;
    },
  };
}

export function launch(args: string[], input?: string): RunningCommand {
  return launchProgram(process.execPath, [COMMAND, ...args], {}, input);
}

/** Runs the built command to its end. */
export async function crawlbrake(args: string[], input?: string) {
  const { exited, output } = launch(args, input);
  return { status: await exited, ...output };
}

export async function untilReady(running: RunningCommand): Promise<RunningCommand> {
  await waitFor(() => running.output.stdout.includes("ready") || running.hasEnded(), 90_000).catch(() =>
    running.stop("SIGKILL"),
  );
  if (running.hasEnded()) throw new Error(`The command did not start: ${running.output.stderr}`);
  return running;
}

/** Starts `up` or `serve`, offline and with its console on a free port, and waits until it is ready. */
export function startCommand(args: string[]): Promise<RunningCommand> {
  return untilReady(launch([...args, "--offline", "--console", "127.0.0.1:0"]));
}
