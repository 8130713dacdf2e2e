// By a cell's leading zeros: how many bytes it takes, and the top bits of those that another follows.
const LENGTHS = Int32Array.from({ length: 33 }, (_, zeros) => Math.max(1, Math.ceil((32 - zeros) / 7)));
const GOES_ON = LENGTHS.map((length) => 0x8080_8080 % 256 ** (length - 1));

/** Cells are mostly 0 or small, so a snapshot holds each in seven bits to a byte, as many as it needs. */
export function packCells(cells: Int32Array): Buffer {
  const bytes = Buffer.allocUnsafeSlow(5 * cells.length);
  const view = new DataView(bytes.buffer);
  let at = 0;
  // It writes all five bytes and keeps some, since a branch on each cell's size would cost more.
  for (let index = 0; index < cells.length; index++) {
    const cell = cells[index];
    const zeros = Math.clz32(cell);
    const spread =
      (cell & 0x7f) | ((cell << 1) & 0x7f00) | ((cell << 2) & 0x7f_0000) | ((cell << 3) & 0x7f00_0000);
    view.setInt32(at, spread | GOES_ON[zeros], true);
    bytes[at + 4] = cell >>> 28;
    at += LENGTHS[zeros];
  }
  return bytes.subarray(0, at);
}

export function unpackCells(bytes: Uint8Array, count: number): Int32Array {
  const cells = new Int32Array(count);
  for (let at = 0, index = 0, shift = 0; at < bytes.length; at++) {
    cells[index] |= (bytes[at] & 127) << shift;
    shift = bytes[at] < 128 ? 0 : shift + 7;
    if (shift === 0) index++;
  }
  return cells;
}
