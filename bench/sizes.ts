/** What the benchmarks that go wide have in common: a usual size, ten times that, and 200 routes. */
import type { Row } from "./table";
import { whole } from "./table";

export interface Size {
  scale: number;
  routes: number;
}

/** Routes that no request matches, as lines of a policy. */
export function idleRoutes(count: number): string {
  const line = (_: unknown, index: number) => `  - { name: r${index}, path: "^/area-${index}/[a-z]+$" }\n`;
  return Array.from({ length: count }, line).join("");
}

/** `measure` gives times in `unit`, by what was timed. */
export async function inThreeSizes(
  unit: string,
  measure: (size: Size) => Promise<Map<string, number>>,
): Promise<Row[]> {
  const usual = await measure({ scale: 1, routes: 1 });
  const larger = await measure({ scale: 10, routes: 1 });
  const routed = await measure({ scale: 1, routes: 200 });
  const spell = (time: number) => `${time < 10 ? time.toFixed(1) : whole(time)} ${unit}`;
  return Array.from(usual, ([name, time]) => {
    const beside = (times: typeof usual) =>
      `${spell(times.get(name)!)}, ${(times.get(name)! / time).toFixed(1)}×`;
    return {
      measure: name,
      result: spell(time),
      baseline: `tenfold: ${beside(larger)}; 200 routes: ${beside(routed)}`,
    };
  });
}
