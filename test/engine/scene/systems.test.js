import { expect } from '@open-wc/testing';
import { Scene } from '../../../engine/scene/scene.ts';

/** A class of systems that writes all that happens to it in a log. */
const logging = (log, name, phase) =>
  class {
    phase = phase;
    update = () => void log.push(`${name} update`);
    available = () => void log.push(`${name} available`);
    settled = () => void log.push(`${name} settled`);
    release = () => void log.push(`${name} release`);
    dispose = () => void log.push(`${name} dispose`);
  };

describe("a scene's systems", () => {
  it('are made once for each scene, on first use', () => {
    class Counted {
      constructor(scene) {
        this.scene = scene;
      }
    }
    const [scene, other] = [new Scene(), new Scene()];
    expect(scene.findSystem(Counted)).to.equal(undefined);
    const system = scene.system(Counted);
    expect([system.scene === scene, scene.system(Counted) === system]).to.eql([true, true]);
    expect([scene.findSystem(Counted) === system, other.system(Counted) === system]).to.eql([true, false]);
  });

  it('run by phase, whatever order they came in, and are waited for on both sides of a frame', async () => {
    const [scene, log] = [new Scene(), []];
    for (const phase of ['draw', 'light', 'input']) scene.system(logging(log, phase, phase));
    scene.addFrameHook('script', { update: () => void log.push('hook update') });
    await scene.step(1, 0.1);
    const stages = log.map((line) => line.split(' ')[1]);
    expect([...new Set(stages)]).to.eql(['available', 'update', 'settled']);
    expect(log.filter((line) => line.endsWith('update')).join()).to.equal(
      'input update,hook update,light update,draw update',
    );
    expect(log).to.have.length(10);
  });

  it('outlast a release, and are disposed of when they are removed', async () => {
    const [scene, log] = [new Scene(), []];
    const Type = logging(log, 'one', 'sound');
    const system = scene.system(Type);
    scene.release();
    expect(scene.system(Type) === system).to.equal(true);
    scene.removeSystem(Type);
    await scene.step(1, 0.1);
    expect(log).to.eql(['one release', 'one dispose']);
    expect(scene.findSystem(Type)).to.equal(undefined);
  });

  it('take part in a step if their code was on its way when it began', async () => {
    const [scene, log] = [new Scene(), []];
    const arrived = scene.loading.beginCode();
    setTimeout(() => (scene.system(logging(log, 'late', 'light')), arrived()));
    await scene.step(1, 0.1);
    expect(log).to.include('late update');
  });
});
