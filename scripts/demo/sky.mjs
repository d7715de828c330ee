const [WIDTH, HEIGHT] = [256, 128];

/** Towards the demo's sun. The disc is left out, since a directional light stands for it. */
const SUN = [-0.84, 0.27, 0.47];

const mix = (a, b, share) => a.map((value, i) => value + (b[i] - value) * share);

function radiance([x, y, z]) {
  const sunward = (1 + x * SUN[0] + y * SUN[1] + z * SUN[2]) / 2;
  const horizon = mix([0.68, 0.56, 0.52], [1.9, 1.32, 0.76], sunward ** 1.6);
  const zenith = mix([0.3, 0.37, 0.52], [0.42, 0.54, 0.74], sunward);
  if (y >= 0) return mix(zenith, horizon, Math.exp(-y * 4));
  return mix([0.6, 0.5, 0.4], horizon, Math.exp(y * 12));
}

function toRgbe(color) {
  const exponent = Math.floor(Math.log2(Math.max(...color))) + 1;
  return [...color.map((value) => Math.min(255, Math.round(value * 2 ** (8 - exponent)))), exponent + 128];
}

/** A clear evening, as a Radiance panorama. */
export function eveningSky() {
  const pixels = Array.from({ length: WIDTH * HEIGHT }, (_, index) => {
    const azimuth = (((index % WIDTH) + 0.5) / WIDTH - 0.5) * 2 * Math.PI;
    const polar = ((Math.floor(index / WIDTH) + 0.5) / HEIGHT) * Math.PI;
    const ring = Math.sin(polar);
    return toRgbe(radiance([ring * Math.sin(azimuth), Math.cos(polar), -ring * Math.cos(azimuth)]));
  });
  const header = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${HEIGHT} +X ${WIDTH}\n`;
  return Buffer.concat([Buffer.from(header), Buffer.from(pixels.flat())]);
}
