import type { Entry, Format } from "./entry";
import { emptyEntry } from "./entry";
import { setIsoTime } from "./times";

const LINE = /^([\d :T./+Z-]{16,35})\|\|([^|]{2,47})\|\|([^|]*(?:\|[^|]+)*)/;

function parse(line: string): Entry | undefined {
  const found = LINE.exec(line);
  if (found === null) return undefined;
  const entry = emptyEntry();
  setIsoTime(entry, found[1].trim());
  entry.address = found[2].trim();
  entry.url = found[3].trim() || undefined;
  return entry;
}

/** `2019-01-02 10:15||address||url` */
export const bars: Format = { name: "time||address||url", parser: () => parse };
