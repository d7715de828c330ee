import { random } from './random';

/** The direction that `scatter` chose. */
export let outX: f64 = 0;
export let outY: f64 = 0;
export let outZ: f64 = 0;

/** Bounces a ray diffusely with the chance `scattering`, and otherwise as in a mirror. */
export function scatter(dx: f64, dy: f64, dz: f64, nx: f64, ny: f64, nz: f64, scattering: f32): void {
  // A point on the unit sphere: Marsaglia, 1972. Added to the normal, it is distributed by the cosine.
  let u: f32, v: f32, disc: f32;
  do {
    u = inline.always(random()) * 2 - 1;
    v = inline.always(random()) * 2 - 1;
    disc = u * u + v * v;
  } while (disc >= 1);
  if (inline.always(random()) < scattering) {
    const ring = 2 * sqrt(1 - disc);
    // A normal a little too long keeps the sum from vanishing.
    const x = nx * 1.0001 + u * ring;
    const y = ny * 1.0001 + v * ring;
    const z = nz * 1.0001 + (1 - 2 * disc);
    const shrink = 1 / sqrt(x * x + y * y + z * z);
    outX = x * shrink;
    outY = y * shrink;
    outZ = z * shrink;
  } else {
    const twice = 2 * (nx * dx + ny * dy + nz * dz);
    outX = dx - twice * nx;
    outY = dy - twice * ny;
    outZ = dz - twice * nz;
  }
}
