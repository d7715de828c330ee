// Pictures of each ball beside those of three.js and of the reference view, for the long checks and the benchmark.
import { ballAlone, ballFile, CAMERA, difference, EVERY_EXTENSION } from './balls.js';
import { SUN_MARKUP, threeCamera, WALLS_MARKUP } from './three-ball.js';

const differences = (image, wanted) => ({
  whole: difference(image, wanted),
  ball: difference(ballAlone(image), ballAlone(wanted)),
});

export async function show(scene, described, view = 'lit') {
  scene.view = view;
  scene.lastElementChild.src = ballFile(described).url();
  await scene.ready;
}

/** By name, how far each ball is from three.js's under a sun. `mount` is as `mountScene`. */
export async function againstThree(mount, balls) {
  const three = threeCamera(256, 192);
  const scene = await mount(`${CAMERA + SUN_MARKUP}<div></div><meep-model></meep-model>`, 'sky="black"', [256, 192]);
  const found = {};
  for (const [name, described] of balls) {
    const isGlass = 'KHR_materials_transmission' in described.extensions;
    scene.querySelector('div').innerHTML = isGlass ? WALLS_MARKUP : '';
    await show(scene, described);
    found[name] = differences(await scene.capture(), await three.capture(scene.lastElementChild.src, isGlass));
  }
  three.dispose();
  return found;
}

/** A speck out of sight keeps every extension in the path tracer's shader, which is then compiled only once. */
export function openForReference(mount, sky, size) {
  const speck = `<meep-model position="0 0 900" scale="0.001" src="${ballFile(EVERY_EXTENSION).url()}"></meep-model>`;
  return mount(`${CAMERA + speck}<meep-model></meep-model>`, `sky="${sky}"`, size);
}

/** By name, how far each ball is from the reference view. A step is two samples a pixel. */
export async function againstReference(mount, balls, sky, steps) {
  const scene = await openForReference(mount, sky, [96, 72]);
  const found = {};
  for (const [name, described] of balls) {
    await show(scene, described);
    const drawn = await scene.capture();
    // Each of a dispersed path's samples has only one channel.
    await Object.assign(scene, { view: 'reference' }).step(name === 'dispersion' ? 2 * steps : steps);
    found[name] = differences(drawn, await scene.capture());
  }
  return found;
}
