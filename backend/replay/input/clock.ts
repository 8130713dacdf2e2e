import type { LoggedRequest } from "./logged-request";

/** A step in time that is too large for mere lateness. */
export const JUMP = 10 * 60_000;
/** How many lines past a jump are searched for a return to the earlier time. */
export const LOOK_AHEAD = 500;
/** Wrong clocks are mostly wrong zones, which differ by multiples of this. */
const ZONE_STEP = 15 * 60_000;
const WITNESSES = 3;
const WITNESS_SPAN = 10;

/** Lines of one kind: how many, the first of them, and how far off it was. */
export interface Strays {
  count: number;
  line: number;
  offset: number;
}

function note(strays: Strays, line: number, offset: number): void {
  if (strays.count++ === 0) Object.assign(strays, { line, offset });
}

/** Watches one file's times. Lines from a clock that runs ahead would slide windows empty, so it moves them back. */
export class Clock {
  readonly ahead: Strays = { count: 0, line: 0, offset: 0 };
  readonly behind: Strays = { count: 0, line: 0, offset: 0 };
  earliest = Infinity;
  latest = -Infinity;
  private previous = -Infinity;

  /** Mends the first `count` of the requests. The rest are there to be looked at. */
  mend(requests: LoggedRequest[], count: number): void {
    for (let index = 0; index < count; index++) {
      const request = requests[index];
      if (request.time - this.previous > JUMP) this.pullBack(requests, index);
      const { time } = request;
      if (this.latest - time > JUMP) note(this.behind, request.line, this.latest - time);
      this.previous = time;
      if (time < this.earliest) this.earliest = time;
      if (time > this.latest) this.latest = time;
    }
  }

  private pullBack(requests: LoggedRequest[], index: number): void {
    const request = requests[index];
    const isReturn = ({ time }: LoggedRequest) => time < request.time - JUMP && time > this.previous - JUMP;
    // At the top of a file, a longer run is more likely a newer log that was joined to an older.
    const reach = Math.min(
      requests.length,
      index + (this.previous === -Infinity ? WITNESS_SPAN : LOOK_AHEAD),
    );
    let back = index + 1;
    while (back < reach && !isReturn(requests[back])) back++;
    if (back >= reach) return;
    // One late line does not prove many others early.
    const witnesses = requests.slice(back, back + WITNESS_SPAN).filter(isReturn).length;
    if (witnesses < Math.min(WITNESSES, back - index)) return;

    const next = requests[back].time;
    const offset = Math.round((request.time - next) / ZONE_STEP) * ZONE_STEP;
    note(this.ahead, request.line, offset);
    request.time = Math.max(this.previous, Math.min(request.time - offset, next));
  }
}
