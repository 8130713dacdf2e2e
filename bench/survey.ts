// Every command, API call and console page: at a usual size, at ten times that, and with 200 routes.
import { serveConsole } from "../test/support/console";
import { withSite } from "./service";
import type { Size } from "./sizes";
import { inThreeSizes } from "./sizes";
import { timeCalls } from "./survey/calls";
import { timeCommands } from "./survey/commands";
import { timePages } from "./survey/pages";
import { policyWith, setScene } from "./survey/scene";
import type { Times } from "./survey/timing";
import type { Row } from "./table";

function survey(size: Size): Promise<Times> {
  return withSite({ policy: policyWith(size.routes) }, async (site) => {
    const scene = await setScene(site, size);
    const served = await serveConsole(site);
    await site.counted(scene.requests);
    const [pages, calls] = [await timePages(served), await timeCalls(served, scene)];
    await served.backend.stop();
    return new Map([...(await timeCommands(site, scene)), ...calls, ...pages]);
  });
}

export function run(): Promise<Row[]> {
  return inThreeSizes("ms", survey);
}
