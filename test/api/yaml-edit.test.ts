import fc from "fast-check";
import { describe, expect, it } from "vitest";
import { contentOf, editYaml } from "../../backend/api/yaml-edit";
import { TEMPLATES, templateText } from "../../backend/policy/files";

const POLICY = `# The top.
version: 1
ignore: # nothing yet
allow:
  - 192.0.2.1 # the office

routes:
  - name: first # one
    path: ^/a

  # About the second.
  - name: second
    path: ^/b # two
flows:
  - name: busy
    rules:
      - { name: pages, above: 30, score: 6 } # tuned in May
      - {
          name: long,
          above: 3, # low
          score: 1,
        }
# The end.
`;

const edit = (path, value, text = POLICY) => editYaml(text, [{ path, value }]).text;

describe("editing a policy's text", () => {
  it("changes one value and no other character", () => {
    expect(edit(["flows", 0, "rules", 0, "above"], 5)).toBe(POLICY.replace("above: 30", "above: 5"));
    expect(edit(["flows", 0, "rules", 1, "above"], 4)).toBe(POLICY.replace("above: 3,", "above: 4,"));
  });

  it("adds keys and entries in the style of their neighbours", () => {
    expect(edit(["flows", 0, "rules", 0, "enabled"], false)).toContain("score: 6, enabled: false } # tuned");
    expect(edit(["allow", 1], "2001:db8::/32")).toContain("# the office\n  - '2001:db8::/32'\n\nroutes");
    expect(edit(["ignore"], ["^/health$"])).toContain("ignore: [^/health$] # nothing yet\n");
  });

  it("moves an entry with its comments, and removes only a removed entry's", () => {
    const { routes } = contentOf(POLICY) as { routes: unknown[] };
    expect(edit(["routes"], routes.toReversed())).toContain(
      "routes:\n  # About the second.\n  - name: second\n    path: ^/b # two\n\n  - name: first # one\n",
    );
    expect(edit(["routes", 1], null)).toBe(POLICY.replace(/\n  # About.*# two\n/s, ""));
  });

  it("keeps Windows line ends", () => {
    const saved = POLICY.replaceAll("\n", "\r\n");
    expect(edit(["mode"], "observe", saved)).toBe(saved.replace("# The end", "mode: observe\r\n# The end"));
  });

  it("overrides a merged key, and refuses to change what an anchor shares", () => {
    const shared = "a: &base { above: 1 }\nb:\n  <<: *base\n  score: 2\n";
    expect(edit(["b", "above"], 9, shared)).toBe(`${shared}  above: 9\n`);
    expect(() => edit(["a", "above"], 9, shared)).toThrow(/anchor/);
  });

  it("puts any value anywhere in the shipped policies", () => {
    const pathsOf = (value, path) =>
      typeof value === "object" && value !== null
        ? Object.entries(value).flatMap(([key, item]) => {
            const here = [...path, Array.isArray(value) ? Number(key) : key];
            return [here, ...pathsOf(item, here)];
          })
        : [];
    const values = fc.jsonValue({ maxDepth: 2 }).map((value) => JSON.parse(JSON.stringify(value)) ?? 0);
    for (const text of [POLICY, ...TEMPLATES.map(templateText)].filter((each) => !/: &\w/.test(each))) {
      const paths = fc.constantFrom<(string | number)[]>(...pathsOf(contentOf(text), []));
      fc.assert(
        fc.property(paths, values, (path, value) => {
          const found = path.reduce((content, step) => content[step], contentOf(edit(path, value, text)));
          expect(found).toEqual(value);
        }),
        { seed: 6, numRuns: 25 },
      );
    }
  });
});
