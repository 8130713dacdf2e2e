/** Loads one nginx over loopback, and reads what that cost its worker. */
import { readFileSync } from "node:fs";
import { connect } from "node:net";
import type { TestNginx } from "../../test/support/servers";

const CONNECTIONS = 64;

/** In microseconds, from Linux's scheduler. */
export function workerCpu(nginx: TestNginx): number {
  const [pid] = nginx.workerPids();
  return Number(readFileSync(`/proc/${pid}/schedstat`, "utf8").split(" ")[0]) / 1000;
}

/** Sends each request once, over keep-alive connections. Replies must be small enough to arrive whole. */
export async function load(nginx: TestNginx, requests: Buffer[], status: number): Promise<void> {
  const expected = `HTTP/1.1 ${status}`;
  let next = 0;
  const connection = () =>
    new Promise<void>((resolve, reject) => {
      const callback = (length: number, reply: Uint8Array) => {
        const start = Buffer.from(reply.buffer, reply.byteOffset, length).toString(
          "latin1",
          0,
          expected.length,
        );
        if (start !== expected) socket.destroy(new Error(`Expected ${expected}, and got ${start}`));
        else sendNext();
        return true;
      };
      const sendNext = () => (next < requests.length ? socket.write(requests[next++]) : socket.destroy());
      const onread = { buffer: Buffer.alloc(8192), callback };
      const socket = connect({ host: "127.0.0.1", port: Number(new URL(nginx.url).port), onread }, sendNext);
      socket.on("error", reject).on("close", () => resolve());
    });
  // This process must not sleep meanwhile, or nginx would pay for waking it, and the slower nginx the more often.
  let spinner = setImmediate(function spin() {
    spinner = setImmediate(spin);
  });
  await Promise.all(Array.from({ length: CONNECTIONS }, connection)).finally(() => clearImmediate(spinner));
}
