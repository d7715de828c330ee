import { mount, mountScene } from './scene.js';

export const linear = (r, g = r, b = r) => `color(srgb-linear ${r} ${g} ${b})`;

export const matte = (albedo = 0.73) => `color="${linear(albedo)}" specular="0"`;

export const NO_SKY = 'sky-intensity="0"';

export const camera = (position, target, fov = 70) =>
  `<meep-camera position="${position}" look-at="${target}" fov="${fov}" controls="none"></meep-camera>`;

/** Six boxes around a space of that size, whose floor is at y = 0. */
export function room([x, y, z], wall, surface = matte()) {
  const box = (position, size) => `<meep-box position="${position}" size="${size}" ${surface}></meep-box>`;
  const [wide, deep] = [x + 2 * wall, z + 2 * wall];
  const sides = [-1, 1].flatMap((side) => [
    box([0, y / 2 + (side * (y + wall)) / 2, 0], [wide, wall, deep]),
    box([(side * (x + wall)) / 2, y / 2, 0], [wall, y, deep]),
    box([0, y / 2, (side * (z + wall)) / 2], [x, y, wall]),
  ]);
  return sides.join('');
}

/** A paused scene with bounced light, and its tag. */
export async function mountLit(content, { gi = '', attributes = '', size = [64, 48] } = {}) {
  const scene = await mountScene(`${content}<probe-gi ${gi}></probe-gi>`, attributes, size);
  return { scene, gi: scene.querySelector('probe-gi') };
}

/** As `mountLit`, for a scene of test/fixtures/light. `edit` comes before its first frame. */
export async function mountFixture(name, { gi = '', size = [64, 48], edit } = {}) {
  const html = await (await fetch(`/test/fixtures/light/${name}.html`)).text();
  const scene = mount(html.replace('</meep-scene>', `<probe-gi ${gi}></probe-gi>$&`)).querySelector('meep-scene');
  scene.style.cssText = `width: ${size[0]}px; height: ${size[1]}px`;
  scene.paused = true;
  edit?.(scene);
  await scene.ready;
  return { scene, gi: scene.querySelector('probe-gi') };
}

/** Steps until the light has converged, and returns how many frames that took: `Infinity` if more than `most`. */
export async function converge({ scene, gi }, most) {
  for (let frames = 1; frames <= most; frames++) {
    await scene.step();
    if (gi.converged) return frames;
  }
  return Infinity;
}

export const brightnesses = ({ data }) =>
  Array.from({ length: data.length / 4 }, (_, i) => (data[4 * i] + data[4 * i + 1] + data[4 * i + 2]) / 3);

export const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;

export const meanBrightness = async (scene) => mean(brightnesses(await scene.capture()));

/** Moves everything in a scene, its camera included, and so shifts it on the lattice. */
export function shiftAll(scene, by, scale = 1) {
  const moved = (point) => point.map((value, axis) => value * scale + by[axis]);
  for (const element of scene.querySelectorAll(':scope > [position]')) {
    if (element.hasAttribute('look-at')) element.lookAt = moved(element.lookAt);
    element.position = moved(element.position);
    if (element.localName === 'meep-light') element.intensity *= scale * scale;
    else if (element.localName !== 'meep-camera') element.scale = scale;
  }
}

/** Prints a share beside the test's result, and returns it. */
export function reported(name, share) {
  console.log(`${name}: ${(100 * share).toFixed(2)}%`);
  return share;
}
