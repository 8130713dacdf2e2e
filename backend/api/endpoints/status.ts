import * as z from "zod";
import { checkHealth } from "../../monitoring/health";
import { seriesOf, totalsOf } from "../../statistics/queries";
import { readStatuses, SILENT_AFTER } from "../../store/statuses";
import { endpoint, iso, time } from "../endpoint";
import { series, times } from "./statistics";

const part = z.object({ name: z.string(), seenAt: time, silent: z.boolean(), policyVersion: z.int() });

const gateway = part.extend({
  workers: z.int(),
  activeConnections: z.number(),
  inSync: z.boolean(),
  volume: series,
  shed: z.number().describe("Requests left uncollected or lost in the last three days"),
});

const backend = part.extend({
  transport: z.string(),
  role: z.enum(["active", "standby"]),
  rate: z.number().describe("Requests a second"),
  batchTime: z.number().describe("Milliseconds"),
  lag: z.number().describe("Milliseconds"),
  memory: z.number().describe("Bytes"),
  subjects: z.number(),
});

export const statusEndpoints = {
  "GET /status": endpoint({
    summary: "Each gateway, with three days' volume, and each backend",
    access: "viewer",
    reply: z.object({
      policyVersion: z.int(),
      times,
      gateways: z.array(gateway),
      backends: z.array(backend),
    }),
    async handle({ control }) {
      const now = Date.now();
      const { gateways, backends } = await readStatuses(control.db);
      const volumes = await seriesOf(control.db, "gateways", "3d", now);
      const shed = await totalsOf(control.db, "shed", "3d", now);
      const seen = (seenAt: number) => ({ seenAt: iso(seenAt), silent: now - seenAt > SILENT_AFTER });
      return {
        policyVersion: (await control.policy()).version,
        times: volumes.times,
        gateways: gateways.map((each) => ({
          ...each,
          ...seen(each.seenAt),
          volume: volumes.totalsOf(each.name),
          shed: shed.find(({ label }) => label === each.name)?.total ?? 0,
        })),
        backends: backends.map((each) => ({ ...each, ...seen(each.seenAt) })),
      };
    },
  }),

  "GET /health": endpoint({
    summary: "The health of each part, with the fix for what is wrong",
    access: "viewer",
    reply: z.object({
      findings: z.array(
        z.object({ part: z.string(), level: z.enum(["good", "warn", "bad"]), message: z.string() }),
      ),
    }),
    handle: async ({ control }) => ({ findings: await checkHealth(control) }),
  }),
};
