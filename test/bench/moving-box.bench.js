import '../../elements/index.ts';
import { compared } from './three-apartment.js';
import { mean } from './three-scene.js';

const [WARM_UP, FRAMES] = [12, 20];

/** The mean frame in which one box of a field moves. The field is as dense, and the view the same, at any count. */
async function timeMove(count) {
  const side = Math.ceil(Math.sqrt(count));
  const placeOf = (i) => [2 * ((i % side) - (side >> 1)), 0.5, 2 * (Math.floor(i / side) - (side >> 1))];
  const holder = document.body.appendChild(document.createElement('div'));
  holder.innerHTML = `<meep-scene paused style="width: 64px; height: 48px">
    <meep-camera position="0 8 4" look-at="0 0 0" controls="none"></meep-camera>
    <meep-light type="directional" direction="-1 -2 -1" intensity="3"></meep-light>
    <probe-gi tracer="triangles" ray-budget="8192"></probe-gi>
    ${Array.from({ length: count }, (_, i) => `<meep-box position="${placeOf(i)}"></meep-box>`).join('')}
  </meep-scene>`;
  const scene = holder.firstElementChild;
  const box = scene.querySelectorAll('meep-box')[(side >> 1) * (side + 1)];
  await scene.ready;
  const times = [];
  for (let frame = -WARM_UP; frame < FRAMES; frame++) {
    const start = performance.now();
    box.position = [0, 1.5 + Math.sin(frame / 3), 0];
    await scene.step();
    if (frame >= 0) times.push(performance.now() - start);
  }
  holder.remove();
  return mean(times);
}

export default async function () {
  const [few, many] = [await timeMove(1000), await timeMove(100_000)];
  return [compared('A frame in which one box of 100,000 moves under <probe-gi>', many, 'one of 1,000', few, 3)];
}
