import { beforeEach, describe, expect, it } from "vitest";
import { applyPolicy } from "../../backend/control/policies";
import { liveConsole } from "./rig";

const POLICY = `# Our own policy.
version: 1
routes:
  - name: search # the expensive one
    path: ^/search$
    tags: [search]

# Tuned in May.
flows:
  - name: scraping
    by: ip
    window: 1h
    rules:
      - { name: searches, measure: count, where: { tag: search }, above: 100 } # generous
      - { name: trial, measure: count, above: 1, enabled: false }
`;
const rig = liveConsole(POLICY);
const inForce = async () => (await rig.site.control.policy()).text;

async function editor(name: string) {
  const page = await rig.open(await rig.served.linkFor("operator"));
  await page.visit(name);
  return page;
}

beforeEach(() => applyPolicy(rig.site.control, POLICY, { author: "test" }).then(() => {}));

describe("changing the policy in the console", () => {
  it("shows a new threshold's effect, and then nginx enforces it", async () => {
    await rig.gateway.search("203.0.113.7", 1, 6);
    const page = await editor("Flows");
    await expect
      .poll(() => page.getByRole("row", { name: /trial/ }).getByRole("cell").nth(3).innerText())
      .toBe("5");
    await page.getByRole("button", { name: "Hits of trial" }).click();
    await page.shows("Requests at which it hit 5");
    await page.keyboard.press("Escape");
    await page.enter("searches hits above", "3");
    await page.keyboard.press("Enter");
    await page.push("Review and apply");
    await page
      .getByRole("dialog")
      .getByRole("row", { name: /203.0.113.7 scraping/ })
      .waitFor();
    expect(await page.locator(".diff mark").allInnerTexts()).toEqual(["100", "3"]);
    expect(await inForce()).toBe(POLICY);
    await page.push("Apply");
    await page.shows("Version 2 is in force.");
    expect(await inForce()).toBe(POLICY.replace("100", "3"));

    await expect.poll(() => rig.site.backends()).toMatchObject([{ policyVersion: 2 }]);
    await rig.gateway.search("203.0.113.8", 1, 4);
    await rig.gateway.sees("203.0.113.8", 403);
  });

  it("creates, edits, pauses and deletes flows and rules", async () => {
    const page = await editor("Flows");
    await page.push("New flow");
    await page.enter("Name", "probing");
    await page.enter("Window", "soon");
    await page.push("Keep in draft");
    await page.shows("is not a length of time");
    await page.enter("Window", "10m");
    await page.push("Keep in draft");
    await page.push("Add a rule to probing");
    await page.enter("Name", "missing");
    await page.getByLabel("Measure").selectOption("distinct");
    await page.enter("Of", "path");
    await page.enter("Above", "20");
    await page.getByLabel("add a condition").selectOption("status");
    await page.enter("Status", "404, 410");
    await page.push("Keep in draft");
    await page.shows("Different paths in pages answered with 404 or 410");
    await page.push("Delete the rule pages");
    await page.getByLabel("trial is on").click();
    await page.getByLabel("Mode of scraping").getByText("Paused").click();
    await page.apply();
    expect((await rig.site.control.policy()).policy.settings.flows).toMatchObject([
      { mode: "paused", rules: [{}, { enabled: true }] },
      {
        name: "probing",
        mode: "observe",
        rules: [{ of: ["path"], above: 20, where: { status: [404, 410] } }],
      },
    ]);
    await page.push("Delete probing");
    await page.apply();
    expect(await inForce()).toBe(`${POLICY.replace(", enabled: false", "")}    mode: paused\n`);
  });

  it("adds a route, and tries a request on it before it is in force", async () => {
    const page = await editor("Routes");
    await page.push("New route");
    await page.enter("Name", "order");
    await page.enter("Path", "^/order");
    await page.push("Add a field");
    await page.enter("Field", "buyer");
    await page.getByLabel("Read from").selectOption("json");
    await page.enter("JSONPath", "$.buyer");
    await page.getByLabel("Personal").check();
    await page.push("Keep in draft");
    await page.push("Move order up");
    await page.getByRole("textbox").fill('POST /order\n\n{"buyer": "Ada"}');
    await page.push("Try it");
    await page.shows(/^buyer: ~[0-9a-f]{16}$/);
    await page.push("Edit ignored paths");
    await page.getByRole("dialog").getByRole("textbox").fill("^/health$\n");
    await page.push("Keep in draft");
    await page.apply();
    expect(await inForce()).toMatch(
      /name: order.*name: search # the expensive one.*# generous.*ignore: \[\^\/health\$\]/s,
    );
  });

  it("marks an error in the YAML at its line, and rolls a version back", async () => {
    const { version } = await rig.site.control.policy();
    const page = await editor("Policy");
    await page.enter("Policy YAML", POLICY.replace("window", "windwo"));
    await expect.poll(() => page.locator(".faulty").last().innerText()).toContain("windwo: 1h");
    await page.shows(/Line 12: The key "windwo"/);
    await page.enter("Policy YAML", POLICY.replace("1h", "2h"));
    await page.apply();
    await page.push(`Roll back: version ${version}`);
    await page.push("Roll back");
    await page.shows(`Rollback to version ${version}`);
    expect(await inForce()).toBe(POLICY);
  });

  it("keeps two editors from overwriting each other, and merges their changes", async () => {
    const [first, second] = [await editor("Policy"), await editor("Policy")];
    await first.enter("Policy YAML", POLICY.replace("[search]", "[search, costly]"));
    await second.enter("Policy YAML", POLICY.replace("100", "50"));
    await second.push("Review and apply");
    await first.apply();
    await second.push("Apply");
    await second.shows("Someone else has changed the policy meanwhile");
    await second.push("Cancel");
    await second.push("Merge with it");
    await second.apply();
    expect(await inForce()).toBe(POLICY.replace("[search]", "[search, costly]").replace("100", "50"));
  });
});
