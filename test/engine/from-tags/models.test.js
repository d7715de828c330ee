// What model tags write into the engine, which the built files do not show.
import { expect, nextFrame } from '@open-wc/testing';
import { StaticBodies } from '../../../engine/acoustics/bake/geometry/static-bodies.ts';
import { acquireModel } from '../../../engine/assets/model-pool.ts';
import { LiveFeed } from '../../../engine/acoustics/mirror/live-feed.ts';
import { quadrantsImage, squareModel } from '../../support/gltf.js';
import { bodiesOf, flagModel } from '../../support/rigs.js';
import { mountScene } from '../../support/scene.js';

async function mountFlag(attributes) {
  const scene = await mountScene(`<meep-model src="${flagModel().url()}" ${attributes}></meep-model>`, '', [16, 16]);
  return { scene, model: scene.firstElementChild };
}

describe('a <meep-model>, in the engine,', () => {
  it('shares its mesh while it is at rest', async () => {
    const { scene, model } = await mountFlag('animation="slide" fade="0.4"');
    const copy = Object.assign(document.createElement('meep-model'), { src: model.src });
    scene.append(copy);
    await scene.ready;
    await scene.step(1, 0.5);
    const shared = () => [model, copy].map((each) => bodiesOf(each)[0].surface === bodiesOf(model)[0].geometry);
    expect(shared()).to.deep.equal([false, true]);
    model.removeAttribute('animation');
    await scene.step(2, 0.2);
    expect(shared()).to.deep.equal([true, true]);
  });

  it('stays out of bakes until it has rested, and sends workers its mesh once', async () => {
    const { scene, model } = await mountFlag('animation="slide" fade="0"');
    const [still, live] = [new StaticBodies(scene.engine.world), new LiveFeed(scene.engine.world)];
    const isBaked = (dt) => (still.read(), still.advance(dt), still.read(), still.has(bodiesOf(model)[0]));
    expect(isBaked(5)).to.equal(false);
    expect(live.takeUpdate().meshes.length).to.equal(1);
    await scene.step(1, 0.5);
    expect(live.takeUpdate().meshes.length).to.equal(0);
    model.speed = 0;
    expect(isBaked(5)).to.equal(false);
    model.animation = null;
    expect([isBaked(1), isBaked(1)]).to.deep.equal([false, true]);
  });

  it('frees the images of sources that it passed over', async () => {
    const { scene, model } = await mountFlag('');
    const image = await quadrantsImage();
    const textured = () => squareModel((file) => ({ pbrMetallicRoughness: { baseColorTexture: file.texture(image) } }));
    const sources = [textured(), textured(), squareModel()].map((file) => file.url());
    const leases = sources.slice(0, 2).map((src) => acquireModel(src));
    for (const src of sources) {
      model.src = src;
      await nextFrame();
    }
    const models = await Promise.all(leases.map(({ value }) => value));
    await scene.ready;
    for (const lease of leases) lease.release();
    await nextFrame();
    expect(models.map(({ images }) => images[0].bitmap.width)).to.deep.equal([0, 0]);
  });
});
