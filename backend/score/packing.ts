/** Cells are mostly 0 or small, so a snapshot holds each in seven bits to a byte, as many as it needs. */
export function packCells(cells: Int32Array): Uint8Array {
  const bytes = Buffer.allocUnsafeSlow(5 * cells.length);
  let at = 0;
  for (let index = 0; index < cells.length; index++) {
    let rest = cells[index];
    for (; (rest & ~127) !== 0; rest >>>= 7) bytes[at++] = rest | 128;
    bytes[at++] = rest;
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
