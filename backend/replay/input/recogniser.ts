import { isAddress } from "../formats/addresses";
import type { Entry, Format, Parser } from "../formats/entry";
import { WRAPPERS } from "../formats/wrappers";

/** A byte-order mark, the zeros that `copytruncate` leaves, and stray blanks. */
const CLUTTER = /^(?:\xef\xbb\xbf)?[\0 \t]*/;

function isWhole(entry: Entry | undefined): entry is Entry {
  return (
    entry !== undefined && !Number.isNaN(entry.time) && entry.url !== undefined && isAddress(entry.address)
  );
}

function withoutClutter(line: string): string {
  let end = line.length;
  while (line[end - 1] === " " || line[end - 1] === "\t") end--;
  return line.slice(0, end).replace(CLUTTER, "");
}

/** Reads one file's lines, in whichever format each has. The format of the line before is tried first. */
export class Recogniser {
  /** The formats met so far. */
  readonly names = new Set<string>();
  private readonly parsers: Parser[];
  private current: Parser = () => undefined;

  constructor(private readonly formats: Format[]) {
    this.parsers = formats.map(({ parser }) => parser());
  }

  read(line: string): Entry | undefined {
    const entry = this.current(line);
    return isWhole(entry) ? entry : this.search(withoutClutter(line));
  }

  private search(line: string): Entry | undefined {
    for (const { name, unwrap } of WRAPPERS) {
      const inner = unwrap(line);
      if (inner === undefined) continue;
      for (const [index, parse] of this.parsers.entries()) {
        const entry = parse(inner);
        if (!isWhole(entry)) continue;
        this.current = name === "" ? parse : (next) => parse(unwrap(next) ?? "");
        this.names.add(this.formats[index].name + (name === "" ? "" : ` in ${name}`));
        return entry;
      }
    }
    return undefined;
  }
}
