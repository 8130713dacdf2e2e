import type { WriteStream } from "node:tty";
import { plural } from "../../text";
import type { LogFile } from "../input/log-file";

const WIDTH = 30;
const INTERVAL = 100;
const ERASE_LINE = "\r\x1b[K";

/** A bar on one line of a terminal. A pipe has no size, so for one it only counts lines. */
export class ProgressBar {
  private shownAt = 0;

  constructor(private readonly terminal: Pick<WriteStream, "write">) {}

  show(files: LogFile[]): void {
    if (Date.now() - this.shownAt < INTERVAL) return;
    this.shownAt = Date.now();
    const total = (amount: (file: LogFile) => number) => files.reduce((sum, file) => sum + amount(file), 0);
    const size = total(({ source }) => source.size);
    const done = Math.min(1, total(({ source }) => source.bytesRead) / size);
    const bar = `${"█".repeat(Math.round(done * WIDTH)).padEnd(WIDTH, "░")} ${Math.floor(done * 100)}%  `;
    const lines = total((file) => file.lines);
    this.terminal.write(`${ERASE_LINE}${size === 0 ? "" : bar}${plural(lines, "line")}`);
  }

  erase(): void {
    this.terminal.write(ERASE_LINE);
  }
}
