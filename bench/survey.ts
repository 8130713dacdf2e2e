// Every command, API call and console page: at a usual size, at ten times that, and with 200 routes.
import { serveConsole } from "../test/support/console";
import { withSite } from "./service";
import { timeCalls } from "./survey/calls";
import { timeCommands } from "./survey/commands";
import { timePages } from "./survey/pages";
import type { Size } from "./survey/scene";
import { policyWith, setScene } from "./survey/scene";
import type { Times } from "./survey/timing";
import type { Row } from "./table";
import { whole } from "./table";

export function survey(size: Size): Promise<Times> {
  return withSite({ policy: policyWith(size.routes) }, async (site) => {
    const scene = await setScene(site, size);
    const served = await serveConsole(site);
    await site.counted(scene.requests);
    const [pages, calls] = [await timePages(served), await timeCalls(served, scene)];
    await served.backend.stop();
    return new Map([...(await timeCommands(site, scene)), ...calls, ...pages]);
  });
}

export async function run(): Promise<Row[]> {
  const usual = await survey({ scale: 1, routes: 1 });
  const larger = await survey({ scale: 10, routes: 1 });
  const routed = await survey({ scale: 1, routes: 200 });
  const spell = (time: number) => `${time < 10 ? time.toFixed(1) : whole(time)} ms`;
  return Array.from(usual, ([measure, time]) => {
    const beside = (times: Times) =>
      `${spell(times.get(measure)!)}, ${(times.get(measure)! / time).toFixed(1)}×`;
    return {
      measure,
      result: spell(time),
      baseline: `tenfold: ${beside(larger)}; 200 routes: ${beside(routed)}`,
    };
  });
}
