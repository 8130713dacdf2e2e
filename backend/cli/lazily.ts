type Action = (...given: never[]) => Promise<void>;

/** An action whose module is loaded only when it runs, so that no command waits for another's code. */
export function lazily<Name extends string>(load: () => Promise<Record<NoInfer<Name>, Action>>, name: Name) {
  return async (...given: unknown[]) => (await load())[name](...(given as never[]));
}
