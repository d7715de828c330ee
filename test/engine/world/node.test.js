import { expect } from '@open-wc/testing';
import { Euler, Matrix4, Quaternion, Vector3 } from 'three';
import * as mat4 from '../../../engine/core/mat4.ts';
import { quatFromAngles } from '../../../engine/core/quat.ts';
import { Body } from '../../../engine/world/body.ts';
import { Change } from '../../../engine/world/change.ts';
import { WorldNode } from '../../../engine/world/node.ts';
import { World } from '../../../engine/world/world.ts';
import { expectClose } from '../../support/close.js';
import '../../support/console.js';
import { dice } from '../../support/random.js';
import { acousticMaterialOf } from '../../../engine/world/acoustic-figures.ts';

const nodeIn = (parent, settings) => Object.assign(new WorldNode(), { parent }, settings);
const boxOn = (node) => new Body(node, { geometry: { kind: 'box', size: [1, 1, 1] } });

function slowMatrix(node) {
  const local = new Matrix4().compose(
    new Vector3(...node.position),
    new Quaternion(...node.rotation),
    new Vector3(...node.scale),
  );
  return node.parent ? slowMatrix(node.parent).multiply(local) : local;
}

describe('WorldNode', () => {
  it('composes angles as three.js does with YXZ', () => {
    const roll = dice(1);
    for (let i = 0; i < 50; i++) {
      const degrees = roll.vector(-360, 360);
      const euler = new Euler(...degrees.map((angle) => (angle * Math.PI) / 180), 'YXZ');
      expectClose(quatFromAngles(degrees), new Quaternion().setFromEuler(euler).toArray());
    }
  });

  it('keeps matrices and their inverses right through random edits of a tree', () => {
    const roll = dice(2);
    const nodes = Array.from({ length: 8 }, () => new WorldNode());
    for (let i = 0; i < 300; i++) {
      const [node, other, checked] = [roll.pick(nodes), roll.pick(nodes), roll.pick(nodes)];
      roll.pick([
        () => (node.position = roll.vector(-5, 5)),
        () => (node.rotation = roll.rotation()),
        () => (node.scale = roll.scale()),
        () => (node.parent = node.contains(other) ? null : other),
      ])();
      expectClose(checked.matrix, slowMatrix(checked).elements);
      const inverse = mat4.identity();
      mat4.invertAffine(inverse, checked.matrix);
      expectClose(inverse, slowMatrix(checked).invert().elements, 1e-7);
    }
  });

  it('follows a target, even one that looks back', () => {
    const [a, b] = [new WorldNode(), nodeIn(null, { position: [3, 0, 0] })];
    a.lookAt = b;
    b.lookAt = a;
    expectClose(a.matrix.slice(8, 11), [-1, 0, 0]);
    b.position = [0, 0, 4];
    expectClose(a.matrix.slice(8, 11), [0, 0, -1]);
    expectClose(b.matrix.slice(8, 11), [0, 0, 1]);
  });

  it('refuses a cycle', () => {
    const parent = new WorldNode();
    const child = nodeIn(parent);
    expect(() => (parent.parent = child)).to.throw('inside itself');
  });
});

describe('World', () => {
  it('lists only what changed since each reader last looked', () => {
    const world = new World();
    const [still, moving] = [boxOn(nodeIn(world)), boxOn(nodeIn(world))];
    const [first, second] = [world.watch(), world.watch()];
    first.bodies.clear();
    moving.node.position = [1, 0, 0];
    expect([...first.bodies]).to.deep.equal([[moving, Change.Moved]]);
    expect([...second.bodies.keys()]).to.deep.equal([still, moving]);
  });

  it('takes bodies in and out with their subtree', () => {
    const world = new World();
    const group = new WorldNode();
    const body = boxOn(nodeIn(group));
    group.parent = world;
    expect(world.has(body)).to.equal(true);
    group.hidden = true;
    expect([world.has(body), body.node.shown]).to.deep.equal([true, false]);
    group.parent = null;
    expect(world.bodies.size).to.equal(0);
  });

  it('lays acoustic figures over the nearest named material', () => {
    const group = nodeIn(new World(), { acoustics: { material: 'brick', scattering: 0.9 } });
    const body = boxOn(nodeIn(group));
    body.acoustics = { absorption: [1, 1, 1] };
    expect(acousticMaterialOf(body, 0)).to.deep.include({ name: 'brick', scattering: 0.9, absorption: [1, 1, 1] });
    body.acoustics = { material: 'glass' };
    expect(acousticMaterialOf(body, 0)).to.deep.include({ name: 'glass', scattering: 0.1 });
  });
});
