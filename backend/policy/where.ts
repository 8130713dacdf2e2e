import * as z from "zod";
import type { InlineWhere } from "../../edge/core/edge-policy";
import type { Vocabulary } from "./words";
import { methods, oneOrMore, reference } from "./words";

export const CLIENTS = ["browser", "bot", "app"] as const;

/** The keys that limits may use too. */
export function inlineWhereSchema(vocabulary: Vocabulary) {
  return z.strictObject({
    tag: oneOrMore(reference("tag", () => vocabulary.tags, 'Give a route "tags" first.')).optional(),
    route: oneOrMore(reference("route", () => vocabulary.routes, 'Add it under "routes".')).optional(),
    method: methods.optional(),
    kind: oneOrMore(z.enum(["page", "asset"])).optional(),
  });
}

function buildWhereSchema(vocabulary: Vocabulary) {
  const status = z.union([
    z.int().min(100).max(599),
    z.string().regex(/^[1-5](?:\d\d|xx)$/, "Write 404 or 4xx."),
  ]);
  return inlineWhereSchema(vocabulary).extend({
    status: oneOrMore(status).optional(),
    client: oneOrMore(z.enum(CLIENTS)).optional().describe("What the user agent claims to be"),
    bot: oneOrMore(
      reference("bot or kind of bot", vocabulary.bots, 'Add a "bots" section first.'),
    ).optional(),
    referred: z.boolean().optional().describe("It came from a page, by its Referer or Sec-Fetch-Site"),
    headersMissing: z
      .boolean()
      .optional()
      .describe("It claims to be a browser, and lacks that browser's headers"),
    script: z.boolean().optional().describe("Its headers show a call by a page's script, not a page view"),
    siteHasAssets: z.boolean().optional().describe("This site's other visitors load assets"),
    pass: z.boolean().optional().describe("It carries a valid pass"),
  });
}

const built = new WeakMap<Vocabulary, ReturnType<typeof buildWhereSchema>>();

/** One schema for all of a policy's rules, which the JSON Schema then spells out only once. */
export function whereSchema(vocabulary: Vocabulary) {
  if (!built.has(vocabulary)) built.set(vocabulary, buildWhereSchema(vocabulary));
  return built.get(vocabulary)!;
}

export type WhereSettings = z.output<ReturnType<typeof whereSchema>>;

export function compileInlineWhere(
  where: WhereSettings,
  routes: { name: string; tags: string[] }[],
): InlineWhere {
  const kinds = where.kind ?? ["page"];
  return {
    routes: [{ name: "", tags: [] }, ...routes].map(
      ({ name, tags }) =>
        (where.route?.includes(name) ?? true) && (where.tag?.some((tag) => tags.includes(tag)) ?? true),
    ),
    methods: where.method ?? [],
    pages: kinds.includes("page"),
    assets: kinds.includes("asset"),
  };
}
