/** What is done in place of the commands that would change the real system, or need a network. */
import { readFileSync } from "node:fs";
import { expect } from "vitest";

/** The part of a machine that these use. */
interface Host {
  root: string;
  env: NodeJS.ProcessEnv;
  run(example: string): Promise<string>;
  interrupt(): Promise<void>;
}

type StandIn = (host: Host, ...words: string[]) => Promise<string | void> | void;

const SYSTEM_COMMAND = /^(?:sudo )?(?:apt|apt-get|docker|npm|npx|systemctl|useradd) /;
const UNITS = "/etc/systemd/system";
const manifest = JSON.parse(readFileSync("package.json", "utf8"));

function settingsOf(unit: string, key: string): string[] {
  return Array.from(
    readFileSync(unit, "utf8").matchAll(new RegExp(`^${key}=(.*)`, "gm")),
    ([, value]) => value,
  );
}

/** Runs a service's commands as systemd would, without its user and its sandbox. A timer's service runs at once. */
async function startUnit(host: Host, name: string): Promise<string> {
  const unit = `${host.root}${UNITS}/${name.replace(/\.timer$/, "")}.service`;
  const state = `/var/lib/${settingsOf(unit, "StateDirectory")[0]}`;
  for (const setting of [...settingsOf(unit, "Environment"), `STATE_DIRECTORY=${state}`]) {
    const [variable, path] = setting.split("=");
    host.env[variable] = host.root + path;
  }
  const commands = settingsOf(unit, "ExecStart(?:Post)?").map((line) =>
    line.replaceAll("%%", "%").replace(/^\/usr\/bin\/(?:env )?/, ""),
  );
  const printed = await host.run([`mkdir -p ${state}`, ...commands].join("\n"));
  delete host.env.CRAWLBRAKE_DIR;
  return printed;
}

const STAND_INS: [RegExp, StandIn][] = [
  [
    // These are the packages that the tests run on.
    /^sudo apt install (.*)/,
    (_, names) => {
      const installed = readFileSync("scripts/setup.ts", "utf8").split(/[\s":]+/);
      expect(installed).toEqual(expect.arrayContaining(names.split(" ")));
    },
  ],
  [/^npm (start|test)$/, (_, script) => expect(manifest.scripts).toHaveProperty(script)],
  // test/install does these.
  [/^npm (?:ci && npm pack|install git\+\S+)$/, () => expect(manifest.scripts.prepare).toContain("build")],
  [
    /^sudo npm install --global \.\/(.*)/,
    (_, tarball) => expect(tarball).toBe(`${manifest.name}-${manifest.version}.tgz`),
  ],
  [
    /^sudo useradd --system --home-dir \/var\/lib\/(\S+) (\S+)$/,
    (_, home, user) =>
      expect(settingsOf("systemd/crawlbrake.service", "(?:User|StateDirectory)")).toEqual([user, home]),
  ],
  [
    /^sudo systemctl (?:start|enable --now) (.*)/,
    async (host, names) => {
      let printed = await host.run(`systemd-analyze verify --man=no ${UNITS}/*.* 2>&1`);
      expect(printed).not.toContain("crawlbrake");
      for (const name of names.split(" ")) printed += await startUnit(host, name);
      return printed;
    },
  ],
  [/^sudo systemctl stop crawlbrake$/, (host) => host.interrupt()],
];

/** Undefined for a line that may run as it is. */
export function standInFor(line: string): ((host: Host) => ReturnType<StandIn>) | undefined {
  if (!SYSTEM_COMMAND.test(line)) return undefined;
  const found = STAND_INS.find(([pattern]) => pattern.test(line));
  if (found === undefined) throw new Error(`The test has nothing in place of: ${line}`);
  const [pattern, standIn] = found;
  return (host) => standIn(host, ...pattern.exec(line)!.slice(1));
}
