import { expect } from '@open-wc/testing';
import * as mat4 from '../../../../../engine/core/mat4.ts';
import { coverBox } from '../../../../../engine/graphics/views/cover-box.ts';
import { touchesBox } from '../../../../../engine/graphics/views/frustum.ts';
import { perspective } from '../../../../../engine/graphics/views/view.ts';
import { viewpointOf } from '../../../../../engine/graphics/views/viewpoint.ts';
import '../../../../support/console.js';
import { dice } from '../../../../support/random.js';

describe('culling', () => {
  it('keeps, and covers, every box that has a point in view', () => {
    const roll = dice(3);
    let [seen, culled] = [0, 0];
    for (let i = 0; i < 1000; i++) {
      const pose = mat4.compose(mat4.identity(), roll.vector(-3, 3), roll.rotation(), [1, 1, 1]);
      const tangent = Math.tan((roll.between(20, 120) * Math.PI) / 360);
      const projection = perspective((tangent * 4) / 3, tangent, 0.1, roll.pick([6, Infinity]));
      const { matrix, frustum } = viewpointOf({ pose, projection, viewport: [0, 0, 4, 3] }, [0, 0, 0]);
      const box = [...roll.vector(-6, 6), ...roll.vector(0, 1.5)];
      const touches = touchesBox(frustum, box, 0);
      const rect = [1, 1, -1, -1];
      coverBox(rect, matrix, box, 0);
      culled += !touches;
      for (let j = 0; j < 30; j++) {
        const point = [...roll.vector(-1, 1).map((share, axis) => box[axis] + share * box[axis + 3]), 1];
        const [x, y, z, w] = [0, 1, 2, 3].map((row) =>
          point.reduce((sum, value, c) => sum + value * matrix[c * 4 + row], 0),
        );
        if (Math.max(Math.abs(x), Math.abs(y), z) > w || z < 0) continue;
        seen++;
        expect(touches && x / w >= rect[0] && x / w <= rect[2] && y / w >= rect[1] && y / w <= rect[3]).to.equal(true);
      }
    }
    expect(seen).to.be.above(1000);
    expect(culled).to.be.above(500);
  });
});
