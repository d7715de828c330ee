import { expect, fixture } from '@open-wc/testing';
import '../../../elements/index.ts';
import { expectClose } from '../../support/close.js';
import '../../support/console.js';
import { describeWithModels, modelUrl } from '../../support/models.js';

const SCENE = `<meep-scene paused style="width: 200px; height: 100px; margin: 30px">
  <meep-camera position="0 0 5" fov="90" controls="none"></meep-camera>
  <meep-group id="group" acoustic-material="wood"><meep-box id="near" size="2"></meep-box></meep-group>
  <meep-sphere id="far" position="0 0 -5"></meep-sphere>
  <meep-box id="side" position="5 2.5 0"></meep-box>
</meep-scene>`;

describe('raycast and pick', () => {
  let scene;
  beforeEach(async () => (scene = await fixture(SCENE)));
  const $ = (selector) => scene.querySelector(selector);
  const idAlongZ = (options) => scene.raycast([0, 0, 5], [0, 0, -1], options)?.element.id;
  const pickAt = (x, y) => {
    const { left, top } = scene.getBoundingClientRect();
    return scene.pick(left + x, top + y);
  };

  it('describes the first surface, whatever the length of the direction', () => {
    const { element, ...rest } = scene.raycast('0.5 0 5', { x: 0, y: 0, z: -20 });
    expect(element.id).to.equal('near');
    const names = { node: null, material: null, acousticMaterial: 'wood' };
    expect(rest).to.deep.equal({ ...names, point: [0.5, 0, 1], normal: [0, 0, 1], distance: 4 });
    expect(scene.raycast([0, 0, 0], [1, 0, 0]).normal).to.deep.equal([-1, 0, 0]);
    expect(scene.raycast([0, 0, 5], [0, 0, 1])).to.equal(null);
  });

  it('takes a limit, and tags to ignore in any form', () => {
    expect(idAlongZ({ far: 3.9 })).to.equal(undefined);
    expect(idAlongZ({ far: Infinity, ignore: '#not-here-yet' })).to.equal('near');
    for (const ignore of [$('#near'), '#near', ['#group'], scene.querySelectorAll('meep-box'), new Set(['#near'])]) {
      expect(idAlongZ({ ignore })).to.equal('far');
    }
  });

  it('sees each change at once', () => {
    $('#near').position = [0, 9, 0];
    expect(idAlongZ()).to.equal('far');
    $('#far').hidden = true;
    expect(idAlongZ()).to.equal(undefined);
  });

  it('names a bad argument', () => {
    expect(() => scene.raycast([0, 0], [0, 0, 1])).to.throw(/raycast\(\) origin.*three numbers/);
    expect(() => scene.raycast([0, 0, 0], [0, 0, 0])).to.throw(/direction.*not all 0/);
    expect(() => idAlongZ({ far: NaN })).to.throw(/far.*at least 0/);
    expect(() => idAlongZ({ ignore: 'near' })).to.throw(/ignore.*reference/);
    expect(() => scene.pick(undefined, 3)).to.throw(/pick\(\) clientX/);
  });

  it('picks by window coordinates', () => {
    expectClose(pickAt(100, 50).point, [0, 0, 1]);
    expect(pickAt(100, 50).distance).to.be.closeTo(4, 1e-9);
    expect(pickAt(150, 25).element.id).to.equal('side');
    expect([pickAt(20, 20), pickAt(-5, 50)]).to.deep.equal([null, null]);
  });

  it('picks only what is drawn', () => {
    $('#near').visible = false;
    expect([pickAt(100, 50).element.id, idAlongZ()]).to.deep.equal(['far', 'near']);
    $('meep-camera').far = 9;
    expect(pickAt(100, 50)).to.equal(null);
    Object.assign($('meep-camera'), { near: 11, far: null });
    expect(pickAt(100, 50)).to.equal(null);
  });

  describeWithModels('in a model', () => {
    it('gives the model, and the name of the material', async () => {
      scene.insertAdjacentHTML('beforeend', `<meep-model src="${modelUrl('Box/Box.glb')}" position="0 0 3">`);
      await scene.ready;
      const hit = scene.raycast([0, 0, 5], [0, 0, -1]);
      expect([hit.element.localName, hit.material]).to.deep.equal(['meep-model', 'Red']);
      expect(hit.distance).to.be.closeTo(1.5, 1e-6);
    });
  });
});
