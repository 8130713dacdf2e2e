import { execFileSync } from "node:child_process";

/** Vitest's global setup: end-to-end tests and worker threads run the built command. */
export function setup(): void {
  execFileSync("npm", ["run", "--silent", "build"], { stdio: "inherit" });
}
