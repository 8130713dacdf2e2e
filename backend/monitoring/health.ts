import type { Control } from "../control/control";
import type { BackendStatus, GatewayStatus } from "../store/statuses";
import { readStatuses, SILENT_AFTER } from "../store/statuses";
import { TOLERATED_LAG } from "./conditions";

export interface Finding {
  part: string;
  level: "good" | "warn" | "bad";
  message: string;
}

export async function checkHealth(control: Control): Promise<Finding[]> {
  const { gateways, backends } = await readStatuses(control.db);
  const live = (all: (GatewayStatus | BackendStatus)[]) =>
    all.filter(({ seenAt }) => Date.now() - seenAt <= SILENT_AFTER);
  return [
    {
      part: "Gateways",
      level: live(gateways).length > 0 ? "good" : "bad",
      message: `${live(gateways).length} reporting`,
    },
    {
      part: "Backends",
      level: backends.some(({ lag }) => lag > TOLERATED_LAG) ? "warn" : "good",
      message: `${live(backends).length} running`,
    },
  ];
}
