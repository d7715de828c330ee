import { expect } from '@open-wc/testing';
import { define, MeshElement, number } from '../../../elements/extend/index.ts';
import { mount } from '../../support/scene.js';

class Slab extends MeshElement {
  static attributes = { thickness: { converter: number(), default: 0.2 } };

  geometry() {
    return { kind: 'box', size: [1, 1, this.thickness] };
  }
}
define('glass-slab', Slab);

describe('the thickness of glass', function () {
  this.timeout(30_000);

  async function mountTags(markup) {
    const scene = mount(`<meep-scene paused style="width: 4px; height: 4px">${markup}</meep-scene>`).firstElementChild;
    const read = async () => {
      await scene.ready;
      return [...scene.children].map(({ bodies }) => Number(bodies[0].materials.at(-1).thickness.toFixed(2)));
    };
    return { tags: scene.children, read };
  }
  const glass = (name, attributes, content = '') =>
    `<${name} visible="off" transmission="1" ${attributes}>${content}</${name}>`;

  it("is the shape's own until it is written", async () => {
    const { tags, read } = await mountTags(
      glass('meep-sphere', 'radius="0.3"') +
        glass('meep-box', 'size="2 0.05 1"') +
        glass('meep-plane', '') +
        glass('meep-cylinder', 'height="0.1"') +
        glass('meep-capsule', 'radius="0.2"'),
    );
    expect(await read()).to.eql([0.6, 0.05, 0, 0.1, 0.4]);
    [tags[0].radius, tags[1].thickness, tags[2].thickness] = [1, 0, 0.3];
    expect(await read()).to.eql([2, 0, 0.3, 0.1, 0.4]);
    expect([tags[0].thickness, tags[0].roughness, tags[0].color]).to.eql([null, 0, [1, 1, 1]]);
    expect(tags[0].bodies[0].materials[0]).to.deep.include({ roughness: 0, color: [1, 1, 1] });
  });

  it('is measured through a carved solid', async () => {
    const hollow =
      '<meep-cylinder></meep-cylinder><meep-cylinder operation="subtract" radius="0.46" position="0 0.1 0"></meep-cylinder>';
    const { tags, read } = await mountTags(
      glass('meep-csg', '', '<meep-sphere radius="0.3"></meep-sphere>') +
        glass('meep-csg', '', '<meep-box size="2 1 0.05" rotation="20 30 0"></meep-box>') +
        glass('meep-csg', '', hollow),
    );
    expect(await read()).to.eql([0.6, 0.05, 0.04]);
    tags[2].thickness = 0.5;
    expect(await read()).to.eql([0.6, 0.05, 0.5]);
  });

  it("leaves its name to a page's own tag", async () => {
    const { tags } = await mountTags(glass('glass-slab', ''));
    tags[0].thickness = 0.4;
    expect(tags[0].bodies[0].geometry.size).to.eql([1, 1, 0.4]);
  });
});
