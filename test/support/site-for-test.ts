import { onTestFinished } from "vitest";
import type { SiteOptions } from "./site";
import { Site } from "./site";

export function siteForTest(options?: SiteOptions): Promise<Site> {
  const site = new Site();
  onTestFinished(() => site.stop());
  return site.init(options);
}
