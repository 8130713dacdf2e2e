export const LONGEST_LINE = 1024 * 1024;
/** Stands for a line past the limit, which is never held whole. */
const TOO_LONG = "(longer than 1 MiB)";

function withoutReturn(line: string): string {
  let end = line.length;
  while (line[end - 1] === "\r") end--;
  return line.slice(0, end);
}

/** The lines of a stream as byte strings, many at a time. */
export async function* linesOf(chunks: AsyncIterable<Buffer>): AsyncGenerator<string[]> {
  let unfinished = "";
  let isSkipping = false;
  for await (const chunk of chunks) {
    const lines = chunk.toString("latin1").split("\n");
    isSkipping ||= unfinished.length + lines[0].length > LONGEST_LINE;
    lines[0] = isSkipping ? TOO_LONG : unfinished + lines[0];
    unfinished = lines.pop()!;
    if (lines.length === 0) continue;
    isSkipping = false;
    yield lines.map(withoutReturn);
  }
  if (unfinished !== "") yield [withoutReturn(unfinished)];
}
