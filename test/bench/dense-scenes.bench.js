import '../../elements/index.ts';
import { APARTMENT_URL } from '../support/apartment.js';
import { hasModels, NO_MODELS } from '../support/models.js';
import { blockOf, overview, ROOF } from './apartment-block.js';
import {
  compared,
  HEIGHT,
  meanFrames,
  openOurs,
  openThree,
  poseAt,
  threeApartments,
  WIDTH,
} from './three-apartment.js';

const SUN = [-1, -1, 0.3];
const WARM_UP = 2;

const markupOf = (places, roofed) =>
  `<meep-light type="directional" direction="${SUN}" intensity="4"></meep-light>` +
  places
    .map((place) => {
      const roof = `<meep-box position="${ROOF.position}" size="${ROOF.size}"></meep-box>`;
      return `<meep-group position="${place}"><meep-model src="${APARTMENT_URL}"></meep-model>${roofed ? roof : ''}</meep-group>`;
    })
    .join('');

/** The mean frame of a block of `side` x `side` apartments, from inside the middle one or from above. */
async function timeOurs(side, inside) {
  const { scene, draw } = await openOurs(markupOf(blockOf(side), inside));
  const [time] = await meanFrames([draw], WARM_UP, inside ? poseAt : overview(side));
  const { triangles } = scene.stats;
  scene.remove();
  return { time, triangles };
}

async function timeThree(side, inside) {
  const three = await openThree(SUN, await threeApartments(blockOf(side), inside && ROOF));
  // A frame takes seconds on a software adapter.
  const [time] = await meanFrames([three.walk], 1, inside ? poseAt : overview(side), 6);
  three.dispose();
  return time;
}

export default async function () {
  const size = `${WIDTH} x ${HEIGHT}`;
  if (!hasModels) return [{ work: 'Blocks of apartments', skipped: NO_MODELS }];
  const [one, some, many] = [await timeOurs(1, true), await timeOurs(5, true), await timeOurs(25, true)];
  const [near, far] = [await timeOurs(1, false), await timeOurs(5, false)];
  return [
    compared(`Inside one of 25 roofed apartments, ${size}`, some.time, 'one alone', one.time, 2),
    compared('Inside one of 625', many.time, 'one alone', one.time, 4),
    compared(
      `25 apartments filling the picture, in ${far.triangles} triangles`,
      far.time,
      'one filling it',
      near.time,
      4,
    ),
    compared('Inside one of 25', some.time, 'three.js', await timeThree(5, true), 0.2),
    compared('25 filling the picture', far.time, 'three.js', await timeThree(5, false), 0.2),
  ];
}
