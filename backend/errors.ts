/** A failure that the user can mend. Commands print its message, which names the fix, and no stack. */
export class Failure extends Error {
  readonly exitStatus: number = 1;
}

/** A wrong call or a bad policy. */
export class UsageError extends Failure {
  override readonly exitStatus = 2;
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
