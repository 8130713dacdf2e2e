// `npm run drill` runs every fault drill, and with `--quick` those that take seconds. Other words go to vitest.
import { spawnSync } from "node:child_process";

const words = process.argv
  .slice(2)
  .flatMap((word) => (word === "--quick" ? ["--testNamePattern", "\\(quick\\)"] : word));
const { status } = spawnSync("vitest", ["run", "--config", "test/drills/vitest.config.ts", ...words], {
  stdio: "inherit",
});
process.exitCode = status ?? 1;
