import { expect } from '@open-wc/testing';
import { structLayout } from '../../../../../engine/graphics/raster/struct-layout.ts';
import { withoutComments } from '../../../../../scripts/tooling/wgsl-tokens.mjs';
import '../../../../support/console.js';
import { dice } from '../../../../support/random.js';
import { withNoise } from '../../../../support/wgsl-noise.js';

describe('structLayout', () => {
  it('follows WGSL’s alignment rules, through nested structs and arrays', () => {
    const source = `struct Pair { a: vec2f, b: f32 }
      struct Outer {
        x: f32,
        pair: Pair, v: vec3f, w: u32, list: array<vec3f, 2>, m: mat3x4f, last: f32,
      }`;
    expect(structLayout(source, 'Outer')).to.deep.equal({
      x: 0,
      pair: 2,
      v: 8,
      w: 11,
      list: 12,
      m: 20,
      last: 32,
      length: 36,
    });
  });

  it('gives the same layout whatever comments and blank space lie between the tokens', () => {
    const tokens =
      'struct Pair { a : vec2f , b : f32 } struct Outer { x : f32 , pairs : array < Pair , 2 > , y : u32 }';
    const random = dice(3);
    for (let round = 0; round < 200; round++) {
      const source = withNoise(tokens.split(' '), random);
      expect(structLayout(withoutComments(source), 'Outer'), source).to.deep.equal({
        x: 0,
        pairs: 2,
        y: 10,
        length: 12,
      });
    }
  });
});
