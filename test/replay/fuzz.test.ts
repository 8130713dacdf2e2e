import { execFileSync } from "node:child_process";
import { expect, test } from "vitest";
import { LONGEST_LINE } from "../../backend/replay/input/lines";
import { CUSTOM_FORMAT, customLine, WRITERS } from "../../bench/replay-logs";
import { Dice } from "../../demo/simulator/dice";
import { simulate } from "../../demo/simulator/simulate";
import { COMMAND } from "../support/command";
import { logFolder } from "./logs";

const { write, path } = logFolder();
const PIECES = [
  '"',
  "\\",
  "\\x",
  "\\u",
  "\\ud800",
  " ",
  "\t",
  "\0",
  "\xff",
  "%",
  "[",
  '] "',
  "{",
  "}",
  ":",
  ",",
  "||",
  "#CS#",
  "-",
  "9",
  "1e999",
  "null",
  "__proto__",
  "#Fields: ",
];
const REQUESTS = [...simulate({ duration: 20_000 })];

function mutated(line, dice) {
  for (let changes = dice.between(1, 4); changes > 0; changes--) {
    const at = dice.between(0, line.length);
    const piece = dice.chance(0.8) ? dice.pick(PIECES) : line.slice(dice.between(0, line.length));
    line =
      line.slice(0, at) + piece.repeat(dice.between(0, 3)) + line.slice(at + dice.pick([0, 0, 1, 10, 999]));
  }
  return line;
}

/** Under caps on memory and time that a parser which is slow or greedy on any line would break. */
function replayCapped(lines, ...options) {
  const outputs = ["--json", "--html", path(), "--explain", "203.0.113.7", "--trust-proxy", "198.18.0.0/15"];
  const command = [
    "--max-old-space-size=256",
    COMMAND,
    "replay",
    write(lines),
    "--dir",
    path(),
    ...outputs,
    ...options,
  ];
  return JSON.parse(
    execFileSync(process.execPath, command, {
      timeout: 50_000,
      stdio: "pipe",
      maxBuffer: 2 ** 26,
    }).toString(),
  );
}

test.each([
  ["every recognised format", Object.values(WRITERS), ["--policy", "policies/airline.yaml"]],
  ["--log-format", [customLine], ["--log-format", CUSTOM_FORMAT]],
])("damaged lines of %s are read or counted", (_, writers, options) => {
  const dice = new Dice(7);
  const lines = Array.from({ length: 15_000 }, () => mutated(dice.pick(writers)(dice.pick(REQUESTS)), dice));
  const report = replayCapped(lines, ...options);
  expect(report.lines).toBe(lines.length);
  expect(Math.min(report.requests, report.unreadable)).toBeGreaterThan(500);
});

test("the longest lines, made of one piece over and over, take no long time", () => {
  const dice = new Dice(11);
  const writers = Object.values(WRITERS);
  const lines = [...PIECES, '\\"', '{"a":', "[a]", "a|"].flatMap((piece) => {
    const filler = piece.repeat((LONGEST_LINE - 2000) / piece.length);
    const line = dice.pick(writers)(REQUESTS[0]);
    const at = dice.between(0, line.length);
    return [
      filler,
      line.slice(0, at) + filler + line.slice(at),
      WRITERS.combined({ ...REQUESTS[0], url: "/@" }).replace("@", () => filler),
    ];
  });
  expect(replayCapped(lines).lines).toBe(lines.length);
});
