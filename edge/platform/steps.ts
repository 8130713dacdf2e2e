import { reportError } from "./health";

/** A part of a phase's work. It gives `false` when nothing is left to do. */
export type Step = (this: void) => boolean | void;

declare function gcinfo(): number;

/**
 * Call it before a slow path. A trace that meets a loop is thrown away, and LuaJIT soon gives up on every
 * function that led there. One that meets a plain C function, such as this, is kept up to that point.
 */
export const endTrace = gcinfo;

function runAll(steps: { outcome: unknown }[]): void {
  for (const index of $range(0, steps.length - 1)) {
    if (steps[index].outcome === false) return;
  }
}

/**
 * Gives a function that runs steps in turn, until one is the last or fails.
 *
 * LuaJIT compiles each step apart: the loop is interpreted, and a step is called as a metamethod, at whose
 * return a trace simply ends. As one function, every combination of branches would need a trace of its own.
 * A function is interpreted up to its first long loop, so a step with such a loop should begin with it.
 */
export function sequence(steps: Step[]): (this: void) => void {
  const callers = steps.map((step) => setmetatable({}, { __index: step }) as { outcome: unknown });
  const run = () => {
    const [succeeded, cause] = pcall(runAll, callers);
    if (!succeeded) reportError(cause);
  };
  jit.off(run);
  return run;
}

jit.off(runAll);
