import { crc32, deflateSync } from 'node:zlib';

function chunk(type, data) {
  const bytes = Buffer.concat([Buffer.alloc(4), Buffer.from(type), data, Buffer.alloc(4)]);
  bytes.writeUInt32BE(data.length);
  bytes.writeUInt32BE(crc32(bytes.subarray(4, -4)), bytes.length - 4);
  return bytes;
}

/** A square PNG file. `texelAt(u, v)` gives one number for grey or three for a colour, each from 0 to 1. */
export function png(side, texelAt) {
  const channels = texelAt(0, 0).length;
  const rows = Array.from({ length: side }, (_, y) => {
    const texels = Array.from({ length: side }, (_, x) => texelAt((x + 0.5) / side, (y + 0.5) / side));
    const bytes = Uint8ClampedArray.from(texels.flat(), (value) => 255 * value);
    // Filter 1 stores each byte less that of the texel to its left.
    return Buffer.from([1, ...[...bytes].map((byte, i) => byte - (bytes[i - channels] ?? 0))]);
  });
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, channels === 3 ? 2 : 0, 0, 0, 0]);
  for (const at of [0, 4]) header.writeUInt32BE(side, at);
  return Buffer.concat([
    Buffer.from('\x89PNG\r\n\x1a\n', 'latin1'),
    chunk('IHDR', header),
    chunk('IDAT', deflateSync(Buffer.concat(rows), { level: 9 })),
    chunk('IEND', Buffer.alloc(0)),
  ]);
}
