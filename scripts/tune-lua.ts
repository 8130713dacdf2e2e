/**
 * Rewrites the compiler's Lua for LuaJIT. A trace repeats every table look-up, such as that of `bit.band`, and takes
 * a local that is never assigned to for a constant. Look-ups were most of a request's machine code.
 */
const MODULE = /(^\["[\w.]+"\] = function\(\.\.\.\) \n)([^]*?)(?=^ end,$)/gm;
const BUILT_IN = /(?<![\w.":])(?:(?:bit|math|ffi|string)\.[a-z]+|tonumber|type)(?=\()/g;
const TAIL_CALL = /^( *)return ((?:(?:bit|math|ffi)\.\w+|string\.sub|tonumber)\((?:.*|\n[^]*?\n\1)\))$/gm;
/** A whole top-level statement: it goes on while lines are indented or close a bracket. */
const EXPORT = /^(?:function )?____exports\.(\w+)(?:\(| = ).*\n(?:(?: |end\b|[)}]).*\n)*/gm;

/**
 * LuaJIT cannot compile a function that ends in a tail call to a built-in. After some tries it gives up on
 * it, and then on all that call it. Parentheses make the call an ordinary one.
 */
function withoutTailCalls(lua: string): string {
  return lua.replace(TAIL_CALL, "$1return ($2)");
}

function withLocalBuiltIns(lua: string): string {
  const localOf = (name: string) => `____${name.replace(".", "_")}`;
  const locals = [...new Set(lua.match(BUILT_IN))].map(
    (name) => `local ${localOf(name)} = ${name.replace(/^ffi/, 'require("ffi")')}\n`,
  );
  return locals.join("") + lua.replace(BUILT_IN, localOf);
}

/** A module reads its own exports from locals, once they are made. The edge exports no `let`. */
function withLocalExports(lua: string): string {
  return [...lua.matchAll(EXPORT)].reduceRight((text, { 0: statement, 1: name, index }) => {
    const end = index + statement.length;
    const use = new RegExp(`____exports\\.${name}\\b`, "g");
    const rest = text.slice(end);
    if (!use.test(rest)) return text;
    return `${text.slice(0, end)}local ____own_${name} = ____exports.${name}\n${rest.replace(use, `____own_${name}`)}`;
  }, lua);
}

/** nginx reads no more than 4 KB of a Lua block without meeting a brace, a string or a comment. */
function withStops(lua: string): string {
  return lua.replace(/^( {0,4}end)$/gm, "$1 --");
}

export function tuneLua(bundle: string): string {
  const tuned = withoutTailCalls(bundle).replace(
    MODULE,
    (_, opening: string, body: string) => opening + withLocalBuiltIns(withLocalExports(body)),
  );
  return withStops(tuned);
}
