/** Each page in Chromium, from the start of its loading until nothing on it waits for data. */
import { launchBrowser } from "../../test/support/browser";
import type { Served } from "../../test/support/console";
import { addressOf } from "../console-history";
import type { Times } from "./timing";
import { bestTimes } from "./timing";

const ROUNDS = 3;
/** Runs in the page. The timer fires once the frame is drawn. */
const WHEN_SHOWN = `new Promise(function check(resolve) {
  const isShown = () => document.querySelector("main h1") && !document.querySelector(".loading");
  requestAnimationFrame(() => (isShown() ? setTimeout(() => resolve(performance.now())) : check(resolve)));
})`;
const LINKS = `Array.from(document.querySelectorAll("nav a"), (link) => link.getAttribute("href"))`;

export async function timePages({ url, linkFor }: Served): Promise<Times> {
  const browser = await launchBrowser();
  try {
    const page = await browser.newPage();
    async function show(address: string): Promise<unknown> {
      await page.goto("about:blank");
      await page.goto(address, { waitUntil: "commit" });
      return page.evaluate(WHEN_SHOWN);
    }
    await show(await linkFor("admin"));
    const views = [
      ...(await page.evaluate<string[]>(LINKS)),
      `#/decisions/explain?subject=${addressOf(777)}`,
    ];
    const trials = views.map(
      (view) => [`Page ${view.slice(2).split("?")[0]}`, () => show(`${url}/${view}`)] as const,
    );
    return await bestTimes(Object.fromEntries(trials), ROUNDS);
  } finally {
    await browser.close();
  }
}
