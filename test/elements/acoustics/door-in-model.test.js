import { expect } from '@open-wc/testing';
import { Matrix4, Vector3 } from 'three';
import { expectClose } from '../../support/close.js';
import { GltfBuilder } from '../../support/gltf.js';
import { mountParts, twoPanels } from '../../support/parts.js';
import { dice } from '../../support/random.js';

describe('<acoustic-door node>', () => {
  it('swings a node about its position, for light and sound, through a change of `src`', async () => {
    const content = '<acoustic-door node="Left" position="-2 0 0" swing="180"></acoustic-door>';
    const { scene, model, tags, colors, heardAt } = await mountParts(content);
    await scene.step();
    expect(await heardAt(-1)).to.be.below(0.1);
    tags[0].open = true;
    await scene.step(1, 0.6);
    expectClose(await colors(), [0, 0, 0, 0, 1, 0], 0.02);
    expect(await heardAt(-1)).to.equal(1);
    model.src = twoPanels().url();
    await scene.ready;
    expectClose(model.bounds, [-4, -1, 0, 2, 1, 0]);
    tags[0].hidden = true;
    expect(await heardAt(-3)).to.equal(1);
    tags[0].node = null;
    expectClose(await colors(), [1, 0, 0, 0, 1, 0], 0.02);
  });

  it("moves in the door's space whatever the node's ancestors do, with its own children", async () => {
    const random = dice(5);
    const file = new GltfBuilder();
    const mesh = file.mesh(file.square());
    const transform = () => ({ translation: random.vector(-2, 2), rotation: random.rotation(), scale: random.scale() });
    let content = '';
    for (let i = 0; i < 12; i++) {
      const knob = file.add('nodes', { name: `Knob ${i}`, mesh, ...transform() });
      const leaf = file.add('nodes', { name: `Leaf ${i}`, children: [knob], ...transform() });
      file.place({ children: [leaf], ...transform() });
      content += `<meep-node name="Leaf ${i}" position="${random.vector(-1, 1)}"></meep-node>
        <meep-node name="Knob ${i}"></meep-node>
        <acoustic-door node="Leaf ${i}" duration="0"><meep-group position="1 2 3"></meep-group></acoustic-door>`;
    }
    const { model, tags } = await mountParts(content, 'scale="2" rotation="20 30 40"', file);
    for (let i = 0; i < tags.length; i += 4) {
      const [leaf, knob, door, child] = tags.slice(i, i + 4);
      Object.assign(door, {
        rotation: random.vector(-90, 90),
        swing: random.between(-180, 180),
        slide: random.vector(-1, 1),
      });
      if (i % 8) door.position = random.vector(-1, 1);
      model.position = random.vector(-3, 3);
      const space = new Matrix4().fromArray(door.worldNode.matrix);
      const axis = new Vector3(0, 1, 0).transformDirection(space);
      const pivot = new Vector3(...(i % 8 ? door : leaf).worldPosition);
      const slide = new Vector3(...door.slide).applyMatrix4(space).sub(new Vector3(...door.worldPosition));
      const openness = random.next();
      const expected = [knob, child].flatMap(({ worldPosition }) => [
        ...new Vector3(...worldPosition)
          .sub(pivot)
          .applyAxisAngle(axis, (door.swing * openness * Math.PI) / 180)
          .add(pivot)
          .addScaledVector(slide, openness),
      ]);
      door.open = openness;
      expectClose([...knob.worldPosition, ...child.worldPosition], expected, 1e-6);
    }
  });

  for (const [outer, inner] of [
    ['meep-node', 'acoustic-door'],
    ['acoustic-door', 'meep-node'],
  ]) {
    it(`combines with a <meep-node> of the same name, with <${inner}> inside`, async () => {
      const open = {
        'meep-node': 'name="Left" position="-3 0 0"',
        'acoustic-door': 'node="Left" swing="90" slide="0 0 4"',
      };
      const content = `<${outer} ${open[outer]}><${inner} ${open[inner]}></${inner}></${outer}>`;
      const { scene, model } = await mountParts(content);
      await scene.step();
      model.querySelector('acoustic-door').open = true;
      await scene.step(3, 0.2);
      expectClose(model.bounds, [-4, -1, 0, 2, 1, 5]);
      model.querySelector('meep-node').position = '-4 0 0';
      await scene.step();
      expectClose(model.bounds, [-5, -1, 0, 2, 1, 5]);
      model.replaceChildren();
      expectClose(model.bounds, [-2, -1, 0, 2, 1, 0]);
    });
  }
});
