import { createSocket } from "node:dgram";
import { once } from "node:events";

const NO_SUCH_NAME = 3;
const SERVER_FAILURE = 2;

const encodeName = (name) =>
  Buffer.from([...name.split(".").flatMap((label) => [label.length, ...Buffer.from(label)]), 0]);

/** A DNS server on loopback. A name maps to another name, an address's bytes, "fail" or "silent". */
export async function startDns(records) {
  const asked = [];
  const socket = createSocket("udp4", (query, from) => {
    const labels = [];
    let at = 12;
    for (; query[at] > 0; at += query[at] + 1)
      labels.push(query.toString("latin1", at + 1, at + 1 + query[at]));
    const name = labels.join(".").toLowerCase();
    const record = records[name];
    asked.push(name);
    if (record === "silent") return;
    const code = record === undefined ? NO_SUCH_NAME : record === "fail" ? SERVER_FAILURE : 0;
    const data = code !== 0 ? undefined : Array.isArray(record) ? record : encodeName(record);
    const answer = data
      ? [0xc0, 12, ...query.subarray(at + 1, at + 5), 0, 0, 0, 60, 0, data.length, ...data]
      : [];
    const header = [query[0], query[1], 0x81, 0x80 | code, 0, 1, 0, data ? 1 : 0, 0, 0, 0, 0];
    socket.send(Buffer.from([...header, ...query.subarray(12, at + 5), ...answer]), from.port, from.address);
  });
  await once(socket.bind(0, "127.0.0.1"), "listening");
  return { server: `127.0.0.1:${socket.address().port}`, asked, stop: () => socket.close() };
}
