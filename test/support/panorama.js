const [WIDTH, HEIGHT] = [128, 64];

function directionAt(x, y) {
  const [turn, fromUp] = [((x + 0.5) / WIDTH - 0.5) * 2 * Math.PI, ((y + 0.5) / HEIGHT) * Math.PI];
  return [Math.sin(turn) * Math.sin(fromUp), Math.cos(fromUp), -Math.cos(turn) * Math.sin(fromUp)];
}

/** Red ahead, green above, and a small blue sun to the right. */
const radianceAt = ([x, y, z]) => [z < 0 ? 2 : 0.25, y > 0 ? 1 : 0, x * 0.8 + y * 0.6 > 0.99 ? 64 : 0];

/** `stops` makes it that many powers of two brighter. */
export function hdrUrl(stops = 0) {
  const texels = Array.from({ length: WIDTH * HEIGHT }, (_, i) => {
    const rgb = radianceAt(directionAt(i % WIDTH, Math.floor(i / WIDTH)));
    const exponent = Math.floor(Math.log2(Math.max(...rgb))) + 1;
    return [...rgb.map((value) => value * 2 ** (8 - exponent)), exponent + stops + 128];
  });
  return URL.createObjectURL(
    new Blob([`#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${HEIGHT} +X ${WIDTH}\n`, Uint8Array.from(texels.flat())]),
  );
}

/** What a white Lambert surface shows under it. */
export function slowDiffuse(normal) {
  const total = [0, 0, 0];
  for (let i = 0; i < WIDTH * HEIGHT; i++) {
    const direction = directionAt(i % WIDTH, Math.floor(i / WIDTH));
    const cosine = Math.max(
      0,
      direction.reduce((sum, value, axis) => sum + value * normal[axis], 0),
    );
    const solidAngle = (Math.sqrt(1 - direction[1] ** 2) * 2 * Math.PI ** 2) / (WIDTH * HEIGHT);
    radianceAt(direction).forEach((value, c) => (total[c] += (value * cosine * solidAngle) / Math.PI));
  }
  return total;
}
