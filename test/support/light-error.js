const [COLUMNS, ROWS] = [32, 24];

/** A little-endian RGB PFM, which is stored bottom row first, in the form of a capture. */
export async function loadPfm(url) {
  const bytes = await (await fetch(url)).arrayBuffer();
  const [, width, height] = new TextDecoder('latin1').decode(bytes.slice(0, 32)).split(/\s+/).map(Number);
  const rgb = new Float32Array(bytes.slice(-width * height * 12));
  const data = new Float32Array(width * height * 4);
  for (let y = 0; y < height; y++) {
    for (let x = 0; x < width; x++) {
      const from = ((height - 1 - y) * width + x) * 3;
      data.set(rgb.subarray(from, from + 3), (y * width + x) * 4);
    }
  }
  return { width, height, data };
}

export function blocks({ width, height, data }) {
  const [across, down] = [width / COLUMNS, height / ROWS];
  const means = new Float64Array(COLUMNS * ROWS * 3);
  for (let pixel = 0; pixel < width * height; pixel++) {
    const block = Math.floor(pixel / width / down) * COLUMNS + Math.floor((pixel % width) / across);
    for (let c = 0; c < 3; c++) means[block * 3 + c] += data[pixel * 4 + c] / (across * down);
  }
  return means;
}

/** The mean of |image - reference| / (reference + 2% of its mean), over 32 x 24 blocks and their channels. */
export function lightError(image, reference) {
  const [got, wanted] = [blocks(image), blocks(reference)];
  const floor = (0.02 * wanted.reduce((sum, value) => sum + value)) / wanted.length;
  return wanted.reduce((sum, value, i) => sum + Math.abs(got[i] - value) / (value + floor), 0) / wanted.length;
}

export const LIGHT_SCENES = ['cornell', 'window', 'doorway', 'panel', 'courtyard'];
/** One with furniture finer than the probes, and one with mirrors. */
export const FINE_SCENES = ['study', 'mirrors'];

const fixture = (file) => `/test/fixtures/light/${file}`;

/** Mounts a scene of test/fixtures/light in `container`, paused and at 256 x 192. */
async function mountLightScene(container, name, view, edit) {
  container.innerHTML = await (await fetch(fixture(`${name}.html`))).text();
  const scene = container.querySelector('meep-scene');
  scene.style.cssText = 'width: 256px; height: 192px';
  Object.assign(scene, { paused: true, view });
  edit?.(scene);
  await scene.ready;
  return scene;
}

/** Scores the direct light of such a scene. */
export async function directLightError(container, name, edit) {
  const scene = await mountLightScene(container, name, 'direct', edit);
  return lightError(await scene.capture(), await loadPfm(fixture(`${name}.direct.pfm`)));
}

/** Steps the reference view of such a scene until its light error is at most `goal`, or for `mostSteps`. */
export async function convergeReference(container, name, goal, mostSteps) {
  const wanted = await loadPfm(fixture(`${name}.pfm`));
  const scene = await mountLightScene(container, name, 'reference');
  const start = performance.now();
  let [steps, error] = [0, Infinity];
  for (; error > goal && steps < mostSteps; steps += 4) {
    await scene.step(4);
    error = lightError(await scene.capture(), wanted);
  }
  return { error, steps, seconds: (performance.now() - start) / 1000 };
}
