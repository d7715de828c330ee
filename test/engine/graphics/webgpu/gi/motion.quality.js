import { expect } from '@open-wc/testing';
import { brightnesses, camera, matte, mean, mountFixture, mountLit, reported } from '../../../../support/gi.js';

const [WIDTH, HEIGHT] = [96, 72];

/** The brightness at a point, between pixels, for a camera that looks along -Z with a field of 60 degrees. */
function brightnessAt(values, eye, point) {
  const scale = HEIGHT / 2 / Math.tan(Math.PI / 6) / (eye[2] - point[2]);
  const [x, y] = [WIDTH / 2 + (point[0] - eye[0]) * scale - 0.5, HEIGHT / 2 - (point[1] - eye[1]) * scale - 0.5];
  const at = Math.floor(y) * WIDTH + Math.floor(x);
  const row = (i) => values[i] + (values[i + 1] - values[i]) * (x % 1);
  return row(at) + (row(at + WIDTH) - row(at)) * (y % 1);
}

describe('<probe-gi> under a moving camera', () => {
  it('holds a still picture to 1% a frame, and a point to 3% on a dolly through the courtyard', async () => {
    const aim = (scene, eye) =>
      Object.assign(scene.querySelector('meep-camera'), { position: eye, lookAt: [eye[0], eye[1], -100] });
    const edit = (scene) => aim(scene, [-12.6, 1.7, 11]);
    const { scene, gi } = await mountFixture('courtyard', { gi: 'tracer="triangles"', size: [WIDTH, HEIGHT], edit });
    await scene.step(50);
    const still = brightnesses(await scene.capture());
    await scene.step();
    expect(gi.stats.rays).to.be.above(0);
    const changes = brightnesses(await scene.capture()).map((value, i) => Math.abs(value / still[i] - 1));
    expect(reported('a still picture changes by', mean(changes))).to.be.below(0.01);

    // On the shaded wall and the ceiling. The dolly takes them from one cascade into the next.
    const points = [
      [-15, 2.2, 0],
      [-15, 3, -3],
      [-15, 1.2, 2],
      [-13, 4.5, -1],
      [-13.5, 4.5, -3],
    ];
    let [last, worst] = [null, 0];
    for (let frame = 0; frame < 36; frame++) {
      const eye = [-12.6, 1.7, 11 - frame * 0.1];
      aim(scene, eye);
      await scene.step();
      const values = brightnesses(await scene.capture());
      const now = points.map((point) => brightnessAt(values, eye, point));
      if (last) worst = Math.max(worst, ...now.map((value, i) => Math.abs(value / last[i] - 1)));
      last = now;
    }
    expect(reported('a point changes in a frame by at most', worst)).to.be.below(0.03);
  });

  it('keeps to its budget and its pool when flying at 50 m/s, and when jumping', async () => {
    const towers = Array.from(
      { length: 24 },
      (_, i) => `<meep-box position="${i % 2 ? 5 : -5} 6 ${-8 * i}" size="5 12 5"></meep-box>`,
    );
    const content = `<meep-plane size="400 400" ${matte()}></meep-plane>${towers.join('')}${camera('0 2 0', '0 2 -1000')}`;
    const { scene, gi } = await mountLit(content, { gi: 'tracer="triangles" ray-budget="16384"' });
    for (let frame = 0; frame < 90; frame++) {
      scene.querySelector('meep-camera').position = [0, 2, frame < 60 ? (-50 * frame) / 60 : -((frame * 67) % 190)];
      await scene.step();
      const { rays, probes, pooledProbes, poolSize } = gi.stats;
      expect(rays).to.be.within(1, 16384);
      expect(probes).to.be.within(1, 16384 / 256);
      expect(pooledProbes).to.be.within(1, poolSize);
    }
    expect(Math.min(...brightnesses(await scene.capture()))).to.be.above(0.01);
  });
});
