import * as THREE from 'three/webgpu';
import '../../elements/index.ts';
import { apartmentMarkup, CEILING, PANES, SUNLIGHT } from '../support/apartment.js';
import { hasModels, NO_MODELS } from '../support/models.js';
import { HEIGHT, openOurs, openThree, timeWalk, WIDTH } from './three-apartment.js';
import { screenSpace } from './three-effects.js';
import { mean, nextFrame } from './three-scene.js';

/** Enough to compile the shaders. The probes of most of the room are then still to be traced. */
const WARM_UP = 3;
const MOST_TIMES_PLAIN = 4;
const MOST_BYTES = 256e6;
const WORK = `A walking frame in the apartment with <probe-gi>, ${WIDTH} x ${HEIGHT}`;

async function roofedThree() {
  const three = await openThree(SUNLIGHT);
  three.model.traverse((node) => (node.visible = !PANES.includes(node.material?.name)));
  const ceiling = new THREE.Mesh(new THREE.BoxGeometry(...CEILING.size), new THREE.MeshStandardNodeMaterial());
  ceiling.position.fromArray(CEILING.position);
  three.scene.add(Object.assign(ceiling, { castShadow: true, receiveShadow: true }));
  return three;
}

/** After the walk, so that the pool of probes has grown to what the rooms need. */
async function bytesAtFullHd(scene) {
  scene.style.cssText = 'width: 1920px; height: 1080px';
  for (let frame = 0; frame < 3; frame++) await nextFrame();
  await scene.step(2);
  return scene.stats.gpuBytes;
}

export default async function () {
  if (!hasModels) return [{ work: WORK, skipped: NO_MODELS }];
  const ours = await openOurs(`${apartmentMarkup()}<probe-gi></probe-gi>`);
  const [plain, effects] = [await roofedThree(), await roofedThree()];
  const { pipeline } = screenSpace(effects);
  const passes = [];
  const contenders = [
    (pose) => ours.draw(pose).then(() => passes.push(ours.scene.stats.gpuTime)),
    plain.walk,
    (pose) => effects.walk(pose, { render: () => pipeline.render() }),
  ];
  const [mine, ...peers] = (await timeWalk(contenders, WARM_UP)).map(mean);
  const timed = passes.slice(WARM_UP);
  const profile = Object.keys(Object.assign({}, ...timed)).map(
    (name) => `${name} ${mean(timed.map((frame) => frame[name] ?? 0)).toFixed(0)}`,
  );
  const against = (time, name, most) => ({
    ours: `${mine.toFixed(0)} ms`,
    peer: `${name} ${time.toFixed(0)} ms`,
    result: `${(mine / time).toFixed(2)} of its time`,
    target: `at most ${most}`,
    met: mine <= most * time,
  });
  const bytes = await bytesAtFullHd(ours.scene);
  return [
    { work: WORK, ...against(peers[0], 'three.js with no bounced light', MOST_TIMES_PLAIN) },
    { work: 'The same', ...against(peers[1], 'three.js with SSGINode, SSRNode and TRAANode', 1) },
    { work: 'Its milliseconds by pass', ours: profile.join(', ') },
    {
      work: 'Its GPU memory at 1920 x 1080',
      ours: `${(bytes / 1e6).toFixed(0)} MB`,
      target: `under ${MOST_BYTES / 1e6} MB`,
      met: bytes < MOST_BYTES,
    },
  ];
}
