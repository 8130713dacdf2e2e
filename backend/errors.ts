/** A failure that the user can mend. Commands print its message, which names the fix, and no stack. */
export class Failure extends Error {
  readonly exitStatus: number = 1;
}

/** A wrong call or a bad policy. */
export class UsageError extends Failure {
  override readonly exitStatus = 2;
}

/** What was asked for by name does not exist. */
export class NotFound extends Failure {}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
