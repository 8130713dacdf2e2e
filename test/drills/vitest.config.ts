import { defineConfig } from "vitest/config";

export default defineConfig({
  test: {
    include: ["test/drills/*.drill.ts"],
    globalSetup: "test/support/build.ts",
    reporters: "verbose",
    testTimeout: 400_000,
    hookTimeout: 180_000,
    fileParallelism: false,
    expect: { poll: { timeout: 60_000, interval: 100 } },
  },
});
