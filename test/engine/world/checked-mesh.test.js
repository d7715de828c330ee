import { expect } from '@open-wc/testing';
import { createMesh } from '../../../engine/world/checked-mesh.ts';
import { expectClose } from '../../support/close.js';

const positions = [0, 0, 0, 1, 0, 0, 0, 1, 0];
const partOf = (data) => createMesh({ positions, ...data }).primitives[0];

describe("a mesh from a page's arrays", () => {
  it('copies them, and fills in indices and alpha', () => {
    const given = Float32Array.from(positions);
    const part = partOf({ positions: given, colors: [1, 0, 0, 0, 2, 0, 0, -1, 1], uvs: [0, 0, 1, 0, 0, 1] });
    given.fill(NaN);
    expect([...part.positions]).to.eql(positions);
    expect([...part.indices]).to.eql([0, 1, 2]);
    expect([...part.colors]).to.eql([1, 0, 0, 1, 0, 1, 0, 1, 0, 0, 1, 1]);
    expect(part.uvs.map((set) => [...set])).to.eql([[0, 0, 1, 0, 0, 1]]);
  });

  it('has smooth normals that are weighted by area, and of unit length even where no triangle is', () => {
    const { normals } = partOf({
      positions: [...positions, 0, 0, 2, 5, 5, 5],
      indices: [0, 1, 2, 0, 3, 1],
      normals: 'smooth',
    });
    const fold = [0, 2 / Math.sqrt(5), 1 / Math.sqrt(5)];
    expectClose(normals, [...fold, ...fold, 0, 0, 1, 0, 1, 0, 0, 1, 0], 1e-6);
  });

  it('may have tangents, and be lines or points', () => {
    const tangents = [1, 0, 0, 1, 1, 0, 0, 1, 1, 0, 0, 1];
    expect([...partOf({ tangents }).tangents]).to.deep.equal(tangents);
    expect(partOf({ mode: 'lines', indices: [0, 1] }).mode).to.equal('lines');
    expect(partOf({ mode: 'points' }).indices).to.have.length(3);
  });

  for (const [data, message] of [
    [{ positions: undefined }, 'positions: expected an array'],
    [{ positions: [0, 0, 0, 1] }, 'positions has 4 numbers'],
    [{ positions: [[0, 0, 0]] }, 'positions[0] is of type object'],
    [{ positions: positions.with(2, 1e30) }, 'positions[2] is 1e+30'],
    [{ positions: Array(9) }, 'positions[0] is undefined'],
    [{ positions: [0, 0, 0] }, 'has 1 vertices; expected 3 a triangle'],
    [{ indices: [0, 1] }, 'has 2 indices'],
    [{ indices: [0, -1, 2] }, 'indices[1] is -1'],
    [{ indices: [0, 1.5, 2] }, 'indices[1] is 1.5'],
    [{ normals: 'flat' }, 'normals: expected an array'],
    [{ normals: [0, 0, 1] }, 'normals has 3 numbers; expected 3 for each of 3 vertices'],
    [{ uvs: [[0, 0, 0, 0, 0, Infinity]] }, 'uvs[5] is Infinity'],
    [{ colors: [1, 1] }, 'expected 3 or 4 for each'],
    [{ mode: 'quads' }, 'mode: expected triangles, lines, points'],
    [{ mode: 'lines' }, 'expected 2 a line'],
    [{ colours: [] }, 'has no "colours"'],
  ]) {
    it(`is refused when ${message}`, () => void expect(() => partOf(data)).to.throw(TypeError, message));
  }
});
