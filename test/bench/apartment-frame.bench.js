import '../../elements/index.ts';
import { APARTMENT_URL } from '../support/apartment.js';
import { gpuCallsDuring } from '../support/gpu-calls.js';
import { hasModels, NO_MODELS } from '../support/models.js';
import { compared, HEIGHT, meanFrames, openOurs, openThree, WIDTH } from './three-apartment.js';
import { nextFrame } from './three-scene.js';

const WARM_UP = 3;
const SUN = [-1, -1, 0.3];
const WORK = `A frame of the apartment, sun shadows, camera moving, ${WIDTH} x ${HEIGHT}, 4 samples`;

export default async function () {
  if (!hasModels) return [{ work: WORK, skipped: NO_MODELS }];
  const ours = await openOurs(`<meep-light type="directional" direction="${SUN}" intensity="4"></meep-light>
    <meep-model src="${APARTMENT_URL}"></meep-model>`);
  const { walk } = await openThree(SUN);
  const contenders = [ours.draw, walk, (pose) => walk(pose, { redrawShadow: false })];
  const [mine, peer, frozen] = await meanFrames(contenders, WARM_UP);

  ours.scene.paused = false;
  ours.scene.addEventListener('meep-frame', () => {});
  const calls = await gpuCallsDuring(async () => {
    for (let frame = 0; frame < 120; frame++) await nextFrame();
  });
  return [
    compared(WORK, mine, 'three.js', peer, 0.5),
    compared('The same, with the shadow map of three.js frozen by hand', mine, 'three.js', frozen),
    { work: 'A still scene, for 120 frames', ours: `${calls.length} GPU calls`, target: 'none', met: !calls.length },
  ];
}
