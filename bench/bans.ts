// Commands with a million bans in SQLite, beside the same with none.
import { addressList } from "../test/support/site";
import type { Site } from "../test/support/site";
import { peakMegabytesOf, withSite } from "./service";
import type { Row } from "./table";
import { whole } from "./table";

const BANS = 1_000_000;
const COMMANDS = [
  ["ban", "--help"],
  ["ban", "list"],
  ["ban", "list", "--state", "lifted"],
  ["ban", "list", "10.3."],
  ["explain", "10.3.2.1"],
  ["ban", "add", "203.0.113.7"],
];

async function milliseconds(work: () => Promise<unknown>): Promise<number> {
  const started = performance.now();
  await work();
  return performance.now() - started;
}

async function timeCommands(site: Site): Promise<string[]> {
  const times = [];
  for (const command of COMMANDS) {
    const once = () => milliseconds(() => site.must(...command));
    times.push(`${whole(Math.min(await once(), await once(), await once()))} ms`);
  }
  return times;
}

async function timeStart(site: Site): Promise<string> {
  const started = performance.now();
  const backend = await site.serve();
  const result = `${whole(performance.now() - started)} ms, ${whole(peakMegabytesOf(backend.pid))} MB`;
  await backend.stop();
  return result;
}

export function run(): Promise<Row[]> {
  return withSite({}, async (site) => {
    const without = [...(await timeCommands(site)), await timeStart(site)];
    const list = site.file(addressList(BANS));
    const importing = await milliseconds(() => site.must("ban", "import", list, "--for", "1d"));
    const times = [...(await timeCommands(site)), await timeStart(site)];
    const rows = [...COMMANDS, ["serve", "until ready"]].map((command, index) => ({
      measure: `${command.join(" ")}, with a million bans`,
      result: times[index],
      baseline: `with none: ${without[index]}`,
    }));
    return [{ measure: "ban import, a million addresses", result: `${whole(importing)} ms` }, ...rows];
  });
}
