import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { afterAll } from "vitest";
import { FORMATS } from "../../backend/replay/formats";
import { replayLogs } from "../../backend/replay/replay";
import { LOG_LINES } from "../../demo/simulator/log-lines";
import { policyOf, requestOf, START } from "../support/engine";
import { tempFolder } from "../support/servers";

/** Blocks an address at its fourth page within a minute. */
export const FOURTH_PAGE = {
  flows: [
    {
      name: "busy",
      by: "ip",
      window: "1m",
      for: "10m",
      rules: [{ name: "pages", measure: "count", above: 3 }],
    },
  ],
};

export function lineAt(seconds, known = {}, write = LOG_LINES.combined) {
  return write(requestOf({ time: START + seconds * 1000, userAgent: "tester", bytes: 100, ...known }));
}

export function linesAt(seconds, known = {}, write = LOG_LINES.combined) {
  return seconds.map((second) => lineAt(second, known, write));
}

/** A folder of logs for one test file. */
export function logFolder() {
  const folder = tempFolder();
  afterAll(folder.remove);
  let files = 0;
  const path = (name = `${files++}.txt`) => join(folder.path, name);

  /** Takes lines as byte strings, or the file's bytes. */
  function write(content, name?) {
    const file = path(name);
    writeFileSync(file, Array.isArray(content) ? `${content.join("\n")}\n` : content, "latin1");
    return file;
  }

  async function replay(logs, written = FOURTH_PAGE, options = {}) {
    const verdicts = path();
    const policy = { name: "policy.yaml", policy: policyOf(written) };
    const report = await replayLogs(
      logs.map((log) => write(log)),
      { policy, formats: FORMATS, verdicts, ...options },
    );
    return {
      ...report,
      words: readFileSync(verdicts, "utf8").trimEnd().split("\n"),
      said: report.warnings.join("\n"),
    };
  }

  return { path, write, replay };
}
