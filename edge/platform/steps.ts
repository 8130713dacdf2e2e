import { reportError } from "./health";

/** A part of a phase's work. It gives `false` when nothing is left to do. */
export type Step = (this: void) => boolean | void;

declare function gcinfo(): number;

/**
 * Call it before a slow path. A trace that meets a loop is thrown away, and LuaJIT soon gives up on every
 * function that led there. One that meets a plain C function, such as this, is kept up to that point.
 */
export const endTrace = gcinfo;

// A step's trace has nearly the 500 constants that LuaJIT would allow it.
if (jit.status()[0]) jit.opt.start("maxirconst=2000");

function caller(step: Step | undefined): { outcome: unknown } {
  return setmetatable({}, { __index: step }) as { outcome: unknown };
}

/**
 * Gives a function that runs steps in turn, until one is the last or fails.
 *
 * LuaJIT compiles each step apart: their caller is interpreted, and calls each as a metamethod, at whose
 * return a trace simply ends. As one function, every combination of branches would need a trace of its own.
 * A function is interpreted up to its first long loop, so a step with such a loop should begin with it.
 */
export function sequence(steps: [Step, Step, Step, Step?]): (this: void) => void {
  const [a, b, c, d] = [caller(steps[0]), caller(steps[1]), caller(steps[2]), caller(steps[3])];
  const runAll = () => a.outcome !== false && b.outcome !== false && c.outcome !== false && d.outcome;
  const run = () => {
    const [succeeded, cause] = pcall(runAll);
    if (!succeeded) reportError(cause);
  };
  jit.off(runAll);
  jit.off(run);
  return run;
}
