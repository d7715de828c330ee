import { expect } from '@open-wc/testing';
import { Orbit } from '../../../engine/controls/orbit.ts';
import * as vec3 from '../../../engine/core/vec3.ts';
import { DEFAULT_LENS, cameraRay } from '../../../engine/world/camera.ts';
import { WorldNode } from '../../../engine/world/node.ts';
import { World } from '../../../engine/world/world.ts';
import { expectClose } from '../../support/close.js';
import '../../support/console.js';
import { dice } from '../../support/random.js';
import { box, place } from '../rays/geometry.js';

describe('Orbit', () => {
  let world, node, orbit;
  beforeEach(() => {
    world = new World();
    node = Object.assign(new WorldNode(), { position: [0, 0, 10], parent: world });
    orbit = new Orbit({ node, lens: DEFAULT_LENS }, { speed: null }, { world });
  });

  const ahead = (distance, y = 0) => {
    const { origin, direction } = cameraRay({ node, lens: DEFAULT_LENS }, 1, 0, y);
    return vec3.addScaled([], origin, direction, distance);
  };

  it('circles the middle of the scene, and stops short of the pole', () => {
    place(world, box(1, 1, 1), { position: [0, 0, 2] });
    orbit.look(0.5, 0);
    expectClose(node.position, [-8, 0, 2]);
    orbit.look(0, 9);
    expect(node.position[1]).to.be.within(7.99, 7.9999);
    expectClose(ahead(8), [0, 0, 2]);
  });

  it('circles a node that it looks at, wherever that goes', () => {
    node.lookAt = Object.assign(new WorldNode(), { parent: world });
    orbit.zoom(Math.LN2);
    node.lookAt.position = [0, 0, 1];
    orbit.look(1, 0);
    expectClose(node.position, [0, 0, -3]);
  });

  it('keeps its pivot and stays level inside a turned and scaled parent', () => {
    const roll = dice(1);
    node.parent = Object.assign(new WorldNode(), { rotation: roll.rotation(), scale: [3, 3, 3], parent: world });
    const pivot = ahead(5);
    for (let i = 0; i < 50; i++) {
      orbit.look(roll.between(-1, 1), roll.between(-0.3, 0.3));
      expectClose(ahead(5), pivot);
      expect(node.matrix[1]).to.be.closeTo(0, 1e-9);
    }
  });

  it('pans so that the old pivot follows the pointer', () => {
    node.lookAt = [0, 0, 0];
    orbit.pan(0, 0.25);
    expectClose(ahead(vec3.length(node.position), -0.5), [0, 0, 0]);
    const pivot = ahead(10);
    orbit.look(0.3, 0.1);
    expectClose(ahead(10), pivot);
  });

  it('zooms in no further than it can see, and out again', () => {
    node.lookAt = [0, 0, 0];
    orbit.zoom(1000);
    expectClose(node.position, [0, 0, 0.04]);
    orbit.zoom(-Math.log(100));
    expectClose(node.position, [0, 0, 4]);
  });
});
