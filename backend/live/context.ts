import type { Control } from "../control/control";
import type { Decision } from "../decisions/decision";
import type { Prepared } from "../prepare/prepared";
import type { Follower } from "./follower";
import type { Health } from "./health";
import type { Observer } from "./observer";
import type { Outbox } from "./outbox";

/** What the stages of one backend share. */
export interface Context {
  control: Control;
  follower: Follower;
  health: Health;
  outbox: Outbox;
  observer: Observer | undefined;
  /** Called once for each request, in whichever backend and partition. `id` gives a name that is its own. */
  onRequest: (prepared: Prepared, id: () => string) => void;
  /** `isNew` is false while history is read again. */
  onDecision: (decision: Decision, isNew: boolean) => void;
}
