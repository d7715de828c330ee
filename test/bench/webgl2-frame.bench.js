import { WebGLRenderer } from 'three';
import '../../elements/index.ts';
import { APARTMENT_URL } from '../support/apartment.js';
import { hasModels, NO_MODELS } from '../support/models.js';
import { compared, HEIGHT, meanFrames, openOurs, openThree, WIDTH } from './three-apartment.js';

const WARM_UP = 3;
const SUN = [-1, -1, 0.3];
const WORK = `A frame of the apartment in WebGL2, sun shadows, camera moving, ${WIDTH} x ${HEIGHT}, 4 samples`;

export default async function () {
  if (!hasModels) return [{ work: WORK, skipped: NO_MODELS }];
  const ours = await openOurs(
    `<meep-light type="directional" direction="${SUN}" intensity="4"></meep-light>
    <meep-model src="${APARTMENT_URL}"></meep-model>`,
    'renderer="webgl2"',
  );
  const { walk } = await openThree(SUN, undefined, new WebGLRenderer({ antialias: true }));
  const contenders = [ours.draw, walk, (pose) => walk(pose, { redrawShadow: false })];
  const [mine, peer, frozen] = await meanFrames(contenders, WARM_UP);
  return [
    compared(WORK, mine, "three.js's WebGLRenderer", peer, 1),
    compared('The same, with the shadow map of three.js frozen by hand', mine, "three.js's WebGLRenderer", frozen),
  ];
}
